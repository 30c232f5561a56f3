// `summary.js FAILED_STEPS REPORT…` prints the last line of a run, and sets its exit code.
import { existsSync, readFileSync } from "node:fs";

const [failedSteps, ...paths] = process.argv.slice(2);
const reports = paths.filter(existsSync).map((path) => JSON.parse(readFileSync(path, "utf8")));
const sum = (field) => reports.reduce((all, report) => all + report[field], 0);
const passed = sum("numPassedTests");
// A test that was skipped counts as failed, and so does a step that failed outside any test.
const failed = Math.max(sum("numTotalTests") - passed, Number(failedSteps));
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 && passed > 0 ? 0 : 1;
