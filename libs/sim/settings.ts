interface Limits {
  readonly min?: number;
  readonly max?: number;
}

/** One setting of a brain: what a world file may put under `settings`, and the value without it. */
export interface Setting<Value = unknown> extends Limits {
  readonly kind: "number" | "range" | "duration" | "boolean" | "text" | "choice" | "npc";
  readonly fallback: Value;
  readonly options?: readonly string[];
}

/** The kinds of setting that a brain can declare. Each takes its default value first. */
export const setting = {
  number: (fallback: number, limits: Limits = {}): Setting<number> => ({
    kind: "number",
    fallback,
    ...limits,
  }),
  /** A distance in tiles, at most the zone's `sight`. */
  range: (fallback: number): Setting<number> => ({ kind: "range", fallback }),
  /** Written with a unit in the world file, such as `2s`. The brain gets milliseconds. */
  duration: (fallbackMs: number): Setting<number> => ({ kind: "duration", fallback: fallbackMs }),
  boolean: (fallback: boolean): Setting<boolean> => ({ kind: "boolean", fallback }),
  text: (fallback: string): Setting<string> => ({ kind: "text", fallback }),
  choice: <const Option extends string>(fallback: Option, ...others: Option[]): Setting<Option> => ({
    kind: "choice",
    fallback,
    options: [fallback, ...others],
  }),
  /** The name of an NPC type of the world. */
  npc: (fallback: string): Setting<string> => ({ kind: "npc", fallback }),
};
