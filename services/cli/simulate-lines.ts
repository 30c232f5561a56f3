import type { UnitSummary } from "../../libs/protocol/reports.ts";
import type { Ending, Tick } from "../../libs/testing/run.ts";
import { describeEvent, describeUnit, secondsText } from "../../libs/testing/transcript.ts";

const MAX_UNITS_AT_END = 40;

/** How `simulate` prints a run. */
interface Lines {
  tick(tick: Tick, traces: boolean): string[];
  end(ending: Ending, checked: number, unchecked: number): string[];
}

function traced({ id, name, zone, x, y, health, state, target }: UnitSummary): object {
  return { name: name ?? id, zone, x, y, health, state, target };
}

export const jsonLines: Lines = {
  tick: ({ ms, events, rejections, units }, traces) =>
    [
      ...events,
      ...rejections.map(({ step, code, reason }) => ({
        type: "rejected",
        ms,
        do: step.command.do,
        line: step.line,
        code,
        reason,
      })),
      ...(traces ? [{ type: "tick", ms, units: units().map(traced) }] : []),
    ].map((line) => JSON.stringify(line)),
  end: ({ ms, units, hash }) => [JSON.stringify({ type: "end", ms, units: units.map(traced), hash })],
};

export const plainLines: Lines = {
  tick: ({ ms, events, rejections, failures, units }, traces) =>
    [
      ...events.map(describeEvent),
      ...rejections.map(
        ({ step, reason }) => `the ${step.command.do} of ${step.timeMs / 1000}s was rejected: ${reason}`,
      ),
      ...failures.map(({ message }) => `FAILED: ${message}`),
      ...(traces ? units().map((unit) => `| ${describeUnit(unit)}`) : []),
    ].map((line) => `${secondsText(ms)}  ${line}`),
  end: ({ ms, units, hash, failures }, checked, unchecked) => [
    `${secondsText(ms)}  the end, with ${units.length} units and hash ${hash}`,
    ...(units.length <= MAX_UNITS_AT_END ? units.map((unit) => `          ${describeUnit(unit)}`) : []),
    ...(checked > 0 || failures.length > 0
      ? [`Expectations: ${checked} checked, ${failures.length} failed.`]
      : []),
    ...(unchecked > 0 ? [`Not checked, as they come after the end: ${unchecked}.`] : []),
  ],
};
