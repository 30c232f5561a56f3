// `summary.js REPORT FAILED_STEPS` prints the last line of a run, and sets its exit code.
import { existsSync, readFileSync } from "node:fs";

const [path, failedSteps] = process.argv.slice(2);
const report = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
const { numPassedTests: passed = 0, numTotalTests: total = 0 } = report;
// A test that was skipped counts as failed, and so does a step that failed outside any test.
const failed = Math.max(total - passed, Number(failedSteps));
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 && passed > 0 ? 0 : 1;
