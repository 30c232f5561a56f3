import { type Command, InvalidArgumentError } from "commander";
import type { LoadedWorld, WorldOptions } from "../../libs/load/index.ts";
import type { WorldContent } from "../../libs/sim/content.ts";
import { millisecondsOf } from "../../libs/world/duration.ts";
import { MAX_UNITS, MIN_REGION_TILES } from "../../libs/world/limits.ts";
import { MAX_SIDE_TILES } from "../../libs/world/maps/limits.ts";
import { describeProblem, InputError, type Problem, quote, suggest } from "../../libs/world/problems.ts";

export const GATEWAY_PORT = 7350;
const MAX_WARNINGS_SHOWN = 20;

/** A parser for an option that takes a whole number. `100_000` and `100,000` are fine too. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^(\d+|\d{1,3}([_,]\d{3})+)$/.test(text) ? Number(text.replace(/[_,]/g, "")) : Number.NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export const portNumber = wholeNumber(0, 65_535);

/** A parser for an option that takes a duration, such as `60s`. It gives milliseconds. */
export function durationMs(text: string): number {
  const ms = millisecondsOf(text);
  if (ms !== undefined) return ms;
  throw new InvalidArgumentError("Give a duration with a unit, such as 500ms, 60s or 2m.");
}

/** A parser for `--zones a,b`. */
export function zoneNames(text: string): string[] {
  return text.split(",").map((name) => name.trim());
}

export function checkZones({ zones }: WorldContent, wanted: readonly string[]): void {
  const names = zones.map(({ name }) => name);
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown === undefined) return;
  throw new InputError({
    field: "--zones",
    message: `the world has no zone ${quote(unknown)}`,
    fix: suggest(unknown, names),
  });
}

/** Adds the WORLD argument and the options that every command with a world shares. */
export function takesWorld(command: Command, fallback = "the example"): Command {
  return command
    .argument("[WORLD]", `a world file, a folder with a world.yaml, or a bare map (default: ${fallback})`)
    .option("--populate <N>", "scatter N patrolling guards, and turn sleep off", wholeNumber(0, MAX_UNITS))
    .option("--walls <LAYER>", "the layer that holds the map's walls")
    .option("--region <N>", "tiles a side of each region", wholeNumber(MIN_REGION_TILES, MAX_SIDE_TILES))
    .option("--seed <N>", "the seed of all random numbers", wholeNumber(0));
}

/** Loads the world that `takesWorld` asked for, and prints its warnings. */
export async function openWorld(path: string | undefined, options: WorldOptions): Promise<LoadedWorld> {
  const { loadWorld } = await import("../../libs/load/index.ts");
  const world = await loadWorld(path, options);
  printWarnings(world.warnings);
  return world;
}

export function printWarnings(warnings: readonly Problem[], limit = MAX_WARNINGS_SHOWN): void {
  const lines = warnings.slice(0, limit).map(describeProblem);
  if (warnings.length > limit)
    lines.push(`…and ${warnings.length - limit} more, which "droveway check" lists.`);
  for (const line of lines) process.stderr.write(`warning: ${line}\n`);
}
