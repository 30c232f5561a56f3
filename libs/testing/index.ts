import { type LoadedWorld, loadWorld, loadWorldText } from "../load/index.ts";
import type { WorldEvent } from "../protocol/events.ts";
import type { UnitSummary } from "../protocol/reports.ts";
import type { Brain } from "../sim/brain.ts";
import type { ResolveHit } from "../sim/content.ts";
import { describeFailure, play } from "./run.ts";

export type { UnitSummary, WorldEvent };

export interface ScenarioOptions {
  /** Tiles a side of each region, in place of the scenario's own. */
  readonly region?: number;
  readonly shards?: number;
  readonly seed?: number;
  readonly runMs?: number;
  /** Called after each tick, with a function that lists every unit. */
  readonly onTick?: (ms: number, units: () => UnitSummary[]) => void;
}

export interface ScenarioTextOptions extends ScenarioOptions {
  /** The text is read as if it were a file in this folder, with the brains and rules that lie there. */
  readonly folder?: string;
  readonly brains?: readonly Brain[];
  readonly resolveHit?: ResolveHit;
}

/** A command that was rejected, though its step does not say `rejected`. */
export interface RejectedStep {
  readonly line?: number;
  readonly code: string;
  readonly reason: string;
}

export interface ScenarioResult {
  readonly events: readonly WorldEvent[];
  readonly rejections: readonly RejectedStep[];
  /** As they are at the end. */
  readonly units: readonly UnitSummary[];
  /** A digest of the whole run. It is the same for every region size and number of shards. */
  readonly hash: string;
}

/** Runs a scenario file in virtual time. If an `expect` fails it throws, with the map at that moment. */
export async function runScenario(path: string, options: ScenarioOptions = {}): Promise<ScenarioResult> {
  return run(await loadWorld(path, options), options, path);
}

/** As `runScenario`, for YAML or JSON text. */
export async function runScenarioText(
  text: string,
  options: ScenarioTextOptions = {},
): Promise<ScenarioResult> {
  return run(await loadWorldText(text, options), options);
}

async function run(world: LoadedWorld, options: ScenarioOptions, file?: string): Promise<ScenarioResult> {
  const events: WorldEvent[] = [];
  const rejections: RejectedStep[] = [];
  const { units, hash, failures } = await play(world.content, world.scenario, {
    shards: options.shards,
    runMs: options.runMs,
    onTick(tick) {
      for (const event of tick.events) events.push(event);
      for (const { step, code, reason } of tick.rejections) {
        if (step.rejected === undefined) rejections.push({ line: step.line, code, reason });
      }
      options.onTick?.(tick.ms, tick.units);
    },
  });
  if (failures.length > 0)
    throw new Error(failures.map((failure) => describeFailure(failure, file)).join("\n\n"));
  return { events, rejections, units, hash };
}
