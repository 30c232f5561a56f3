import type { SpawnSpec } from "../protocol/spawns.ts";
import type { Place } from "./place.ts";
import { quote, suggest } from "./problems.ts";
import { MEMBER_NAME } from "./roster.ts";
import type { ScriptStep } from "./scenario.ts";

/** Suggestions compare a name with all others. */
const MAX_WARNINGS = 10;

/** A step for a unit that never exists does nothing, so a test that nothing happens would pass. */
export function warnOfStrangers(
  steps: readonly { readonly step: ScriptStep; readonly place: Place }[],
  spawns: readonly SpawnSpec[],
): void {
  if (steps.length === 0) return;
  const counts = new Map<string, number>();
  for (const { name, count = 1 } of [...spawns, ...steps.map(({ step }) => madeBy(step))]) {
    if (name !== undefined) counts.set(name, Math.max(count, counts.get(name) ?? 0));
  }
  const exists = (name: string): boolean => {
    const [, stem, ordinal] = MEMBER_NAME.exec(name) ?? [];
    return counts.has(name) || Number(ordinal) <= (counts.get(stem) ?? 0);
  };
  const strangers = steps.flatMap(({ step, place }) =>
    namesIn(step).flatMap(([key, name]) => (exists(name) ? [] : { name, place: place.at(key) })),
  );
  for (const { name, place } of strangers.slice(0, MAX_WARNINGS)) {
    place.warn(`no unit is named ${quote(name)}`, suggest(name, counts.keys()));
  }
}

function madeBy({ command }: ScriptStep): { readonly name?: string; readonly count?: number } {
  return "spawn" in command ? command.spawn : command.do === "summon" ? command : {};
}

/** The `by` of `damage` and `heal` may be any name, such as that of a trap. */
function namesIn({ command, rejected }: ScriptStep): [key: string, name: string][] {
  const keys = command.do === "damage" || command.do === "heal" ? ["unit"] : ["unit", "target", "by"];
  const entries = rejected ? [] : Object.entries(command);
  return entries.filter(([key, value]) => keys.includes(key) && typeof value === "string");
}
