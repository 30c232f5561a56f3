import type { Command } from "../protocol/commands.ts";
import { idOf } from "../protocol/ids.ts";

/** The unit that a command addresses or makes. One that it makes without a name has its id from the key. */
export function addresseeOf(command: Command, key: string): number {
  if ("unit" in command) return idOf(command.unit);
  const name = command.do === "summon" ? command.name : command.spawn.name;
  return idOf(name ?? `command\0${key}`);
}
