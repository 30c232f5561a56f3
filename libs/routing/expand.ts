import type { Answer, Command } from "../protocol/commands.ts";
import { idOf } from "../protocol/ids.ts";
import { membersOf } from "../sim/unit/members.ts";
import type { World } from "../sim/world.ts";

interface Keyed {
  readonly key: string;
  readonly command: Command;
}

/** A spawn becomes one command for each unit, with its place, since each unit has a registrar of its own. */
export function expand(world: World, command: Command, key: string): Keyed[] {
  if (command.do !== "spawn" && command.do !== "join") return [{ key, command }];
  const { area: _area, tiles: _tiles, ...spec } = command.spawn;
  const { terrain } = world.zone(command.zone);
  return membersOf(command.spawn, idOf(key), terrain, world.content.seed).map(({ name, home }, index) => ({
    key: index === 0 ? key : `${index}+${key}`,
    command: { ...command, spawn: { ...spec, name: name ?? undefined, count: 1, at: home } },
  }));
}

/** The answer to a command that was expanded. If a part was rejected, it says how many were applied. */
export function combine(answers: readonly Answer[]): Answer {
  if (answers.length === 1) return answers[0];
  const accepted = answers.filter((answer) => answer.ok);
  const rejection = answers.find((answer) => !answer.ok);
  if (rejection)
    return {
      ...rejection,
      reason: `${rejection.reason} (${accepted.length} of ${answers.length} were made)`,
    };
  const units = accepted.flatMap(({ units = [] }) => units);
  return { ok: true, tick: Math.max(0, ...accepted.map(({ tick }) => tick)), units };
}
