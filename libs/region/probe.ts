import type { Unit } from "../sim/unit/unit.ts";

export const STEP_PHASES = ["receive", "resolve", "think", "view", "encode"] as const;
export type StepPhase = (typeof STEP_PHASES)[number];

/** Lets telemetry look into a step, since a region has no clock. It must not change what it is shown. */
export interface Probe {
  began(): void;
  finished(phase: StepPhase): void;
  handedOff(unit: Unit, to: number): void;
  /** The unit comes from another region, and still has its `transit`. */
  adopting(unit: Unit): void;
}
