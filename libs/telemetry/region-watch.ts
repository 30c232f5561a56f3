import type { Ref } from "../protocol/ids.ts";
import type { Probe, StepPhase } from "../region/probe.ts";
import { refOf, type Unit } from "../sim/unit/unit.ts";

/** Notes on one region's latest step, kept until that is stored. */
export class RegionWatch implements Probe {
  readonly zone: string;
  /** By `performance.now`. */
  beganMs = 0;
  readonly departures: { readonly unit: Ref; readonly to: number }[] = [];
  /** For each unit that it adopted, the tick in which that left its old region. */
  readonly arrivals: number[] = [];
  private readonly phasesMs: Record<StepPhase, number>;
  private lapMs = 0;

  constructor(zone: string, phasesMs: Record<StepPhase, number>) {
    this.zone = zone;
    this.phasesMs = phasesMs;
  }

  began(): void {
    this.beganMs = performance.now();
    this.lapMs = this.beganMs;
  }

  finished(phase: StepPhase): void {
    const nowMs = performance.now();
    this.phasesMs[phase] += nowMs - this.lapMs;
    this.lapMs = nowMs;
  }

  handedOff(unit: Unit, to: number): void {
    this.departures.push({ unit: refOf(unit), to });
  }

  adopting({ transit }: Unit): void {
    if (transit) this.arrivals.push(transit.tick + 1);
  }
}
