// Runs one shot of the OpenQASM on standard input in Microsoft's wasm simulator.
import { readFileSync } from "node:fs";
import { getCompiler, loadWasmModule, QscEventTarget } from "qsharp-lang";

await loadWasmModule(readFileSync(new URL("node_modules/qsharp-lang/lib/web/qsc_wasm_bg.wasm", import.meta.url)));
const sources = [["grover.qasm", readFileSync(0, "utf8")]];
const program = { sources, languageFeatures: [], projectType: "openqasm", profile: "unrestricted" };
const [compiler, events] = [await getCompiler(), new QscEventTarget(true)];
const start = performance.now();
await compiler.run(program, "", 1, events);
const seconds = (performance.now() - start) / 1000;
const readings = String(events.getResults()[0].result).match(/Zero|One/g);
const bits = readings.map((reading) => Number(reading === "One"));
console.log(JSON.stringify({ seconds, bits: bits.reverse().join("") }));
