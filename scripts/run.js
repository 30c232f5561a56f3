// `run.js PROGRAM ARGS…` gets the checkout ready, and runs a program in this process so that signals reach it.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { getReady } from "./ready.js";

getReady();
const program = resolve(process.argv[2]);
process.argv.splice(1, 2, program);
if (program.endsWith(".ts")) {
  const { createJiti } = await import("jiti");
  await createJiti(import.meta.url).import(program);
} else {
  await import(pathToFileURL(program).href);
}
