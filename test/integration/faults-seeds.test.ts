import { expect, test } from "vitest";
import { startProgram } from "../support/processes.ts";

// By way of the command, which compiles the simulator: the test runner's loader would slow it severalfold.
test("the promises hold on 200 seeds of the fault simulator", { timeout: 300_000 }, async () => {
  const running = startProgram("npm", ["run", "--silent", "faults", "--", "--seeds", "200"]);
  const code = await running.exited;
  expect(running.output).toMatch(/^200 of 200 seeds passed/);
  expect(code).toBe(0);
});
