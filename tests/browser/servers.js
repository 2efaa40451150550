// Starts the stand-in Solver API and `qpuzzle serve` in front of it, both on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";

export const BINARY = "target/release/qpuzzle";

/** Starts a server, and gives the address that it prints. */
export async function start(program, args, options = {}) {
  const server = spawn(program, args, { stdio: ["ignore", "pipe", "inherit"], ...options });
  const [line] = await once(server.stdout, "data");
  return { address: String(line).match(/http:\S+/)[0], stop: () => server.kill() };
}

export default async function setUp() {
  const standIn = await start(process.env.QPUZZLE_PYTHON, ["-m", "stand_in"], { cwd: "tests" });
  const site = await start(BINARY, ["serve", "--port", "0", "--site", "dist", "--dwave-endpoint", standIn.address]);
  Object.assign(process.env, { STAND_IN: standIn.address, SITE: site.address });
  return () => {
    site.stop();
    standIn.stop();
  };
}
