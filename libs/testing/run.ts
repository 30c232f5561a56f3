import { type Log, silentLog } from "../ports/log.ts";
import { type Answer, reject } from "../protocol/commands.ts";
import type { WorldEvent } from "../protocol/events.ts";
import type { UnitSummary } from "../protocol/reports.ts";
import { TICK_MS, ticksOf } from "../protocol/time.ts";
import type { WorldContent } from "../sim/content.ts";
import type { Expectation, Scenario, ScriptStep } from "../world/scenario.ts";
import { Digest } from "./digest.ts";
import { faultsOfEvents, faultsOfUnit } from "./expect.ts";
import { pictureOf } from "./picture.ts";
import { Simulation } from "./simulation.ts";

/** An `expect` that did not hold, or a command that was not rejected as the script says. */
export interface Failure {
  readonly ms: number;
  readonly line?: number;
  readonly message: string;
  /** The map at that moment, and what the unit had decided. */
  readonly picture: string;
}

export interface Tick {
  readonly ms: number;
  readonly events: readonly WorldEvent[];
  /** The steps of the script whose rejection became known in this tick. */
  readonly rejections: readonly {
    readonly step: ScriptStep;
    readonly code: string;
    readonly reason: string;
  }[];
  readonly failures: readonly Failure[];
  /** Every unit, by id. Call it before the next tick. */
  units(): UnitSummary[];
}

export interface RunOptions {
  readonly shards?: number;
  readonly runMs?: number;
  readonly log?: Log;
  readonly onTick?: (tick: Tick) => void | Promise<void>;
}

export interface Ending {
  readonly ms: number;
  readonly units: UnitSummary[];
  /** The same for every partition of the world. */
  readonly hash: string;
  readonly failures: readonly Failure[];
}

/** Plays a scenario. A step at time T reaches its registrar in the tick of T, and an `expect` looks after that tick. */
export async function play(
  content: WorldContent,
  scenario: Scenario,
  options: RunOptions = {},
): Promise<Ending> {
  const simulation = new Simulation(content, options.shards ?? 1, options.log ?? silentLog);
  const player = new Player(simulation, scenario);
  const digest = new Digest();
  try {
    await simulation.start();
    player.check([]);
    for (const lastTick = ticksOf(options.runMs ?? scenario.runMs); simulation.tick < lastTick; ) {
      player.cue(simulation.ms + TICK_MS);
      const events = await simulation.step();
      digest.add(simulation, events);
      const tick = player.check(events);
      await options.onTick?.(tick);
    }
    return {
      ms: simulation.ms,
      units: simulation.summaries(),
      hash: digest.end(),
      failures: player.failures,
    };
  } finally {
    simulation.stop();
  }
}

/** Sends a scenario's commands and checks its expectations, as their times come. */
class Player {
  readonly failures: Failure[] = [];
  private readonly simulation: Simulation;
  private readonly script: ScriptStep[];
  private readonly expectations: Expectation[];
  /** Null if nothing asks about them, so that a long run keeps none. */
  private readonly history: WorldEvent[] | null;
  private readonly rejections: Tick["rejections"][number][] = [];
  private reported = 0;

  constructor(simulation: Simulation, { script, expectations }: Scenario) {
    this.simulation = simulation;
    this.script = [...script];
    this.expectations = [...expectations];
    this.history = expectations.some((expectation) => "event" in expectation) ? [] : null;
  }

  cue(ms: number): void {
    for (const step of takeUntil(this.script, ms)) {
      if (step.command.do !== "crash") {
        void this.simulation.command(step.command).then((answer) => answer && this.judge(step, answer));
      } else if (!this.simulation.crash(step.command.unit))
        this.judge(step, reject("gone", "there is no such unit"));
    }
  }

  check(events: readonly WorldEvent[]): Tick {
    const { simulation, history } = this;
    if (history) for (const event of events) history.push(event);
    for (const expected of takeUntil(this.expectations, simulation.ms)) {
      const faults =
        "event" in expected ? faultsOfEvents(expected, history ?? []) : faultsOfUnit(expected, simulation);
      const unit =
        "event" in expected ? (expected.event.unit ?? expected.event.source ?? undefined) : expected.unit;
      const subject = "event" in expected ? "" : `${expected.unit}: `;
      if (faults.length > 0)
        this.fail(expected.line, subject + faults.join("; "), unit as string | undefined);
    }
    const failures = this.failures.slice(this.reported);
    this.reported = this.failures.length;
    return {
      ms: simulation.ms,
      events,
      rejections: this.rejections.splice(0),
      failures,
      units: () => simulation.summaries(),
    };
  }

  private judge(step: ScriptStep, answer: Answer): void {
    if (!answer.ok) this.rejections.push({ step, code: answer.code, reason: answer.reason });
    const outcome = answer.ok ? "accepted" : answer.code;
    if (step.rejected === undefined || step.rejected === outcome) return;
    const unit = "unit" in step.command ? step.command.unit : undefined;
    this.fail(step.line, `${step.command.do} was ${outcome}, not ${step.rejected}`, unit);
  }

  private fail(line: number | undefined, message: string, unit: string | number | undefined): void {
    this.failures.push({ ms: this.simulation.ms, line, message, picture: pictureOf(this.simulation, unit) });
  }
}

function takeUntil<Timed extends { readonly timeMs: number }>(items: Timed[], ms: number): Timed[] {
  const later = items.findIndex(({ timeMs }) => timeMs > ms);
  return items.splice(0, later < 0 ? items.length : later);
}

export function describeFailure({ ms, line, message, picture }: Failure, file = "the scenario"): string {
  return `${file}${line === undefined ? "" : `:${line}`}: at ${ms / 1000}s, ${message}\n${picture}`;
}
