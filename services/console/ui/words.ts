import type { Decision } from "../sdk.ts";

/** The built-in reasons that come without a detail, or need a lead-in to theirs. */
const REASONS = new Map([
  ["sighted", "saw"],
  ["hit", "was hit"],
  ["called", "was called to help"],
  ["killed", "killed"],
  ["target-lost", "lost its target"],
  ["home", "got back to its anchor"],
  ["respawned", "respawned"],
  ["teleported", "was teleported"],
  ["reset", "was told to go home"],
  ["error", "its brain threw"],
]);
/** Their details say it all. */
const SELF_EVIDENT = ["wounded", "recovered", "leashed", "unreachable"];

/** Such as "health 18, threshold 20". A brain's own reason is given as it is. */
export function causeOf({ reason, detail }: Decision): string {
  if (detail && SELF_EVIDENT.includes(reason)) return detail;
  const phrase = REASONS.get(reason);
  return [phrase ?? reason, detail].filter(Boolean).join(phrase ? " " : ", ");
}

export function labelOf({
  name,
  npc,
}: {
  readonly name: string | null;
  readonly npc: string | null;
}): string {
  return name ?? npc ?? "player";
}

export function figure(value: number, decimals = 0): string {
  return value.toLocaleString("en", { maximumFractionDigits: decimals });
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}

export function placeOf(x: number, y: number): string {
  return `${x.toFixed(1)}, ${y.toFixed(1)}`;
}
