// Starts the stand-in Solver API and `qpuzzle serve` in front of it, both on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";

// The release build, unless `cargo xtask` names the quick one. Tests run in the workspace's root.
export const BINARY = process.env.QPUZZLE_TEST_BINARY ?? "target/release/qpuzzle";
export const SITE_FOLDER = process.env.QPUZZLE_TEST_SITE ?? "dist";

/** Starts a server, and gives the address that it prints. */
export async function start(program, args, options = {}) {
  const server = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"], ...options });
  const [line] = await once(server.stdout, "data");
  return { address: String(line).match(/http:\S+/)[0], stop: () => server.kill() };
}

export default async function setUp() {
  const standIn = await start(process.env.QPUZZLE_PYTHON, ["-m", "stand_in"], { cwd: "tests" });
  const options = ["--port", "0", "--site", SITE_FOLDER, "--dwave-endpoint", standIn.address];
  const site = await start(BINARY, ["serve", ...options]);
  Object.assign(process.env, { STAND_IN: standIn.address, SITE: site.address });
  return () => {
    site.stop();
    standIn.stop();
  };
}
