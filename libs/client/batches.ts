import { MAX_BATCH_COMMANDS, type WrittenCommand } from "../protocol/socket-messages.ts";

/** At three bytes each, they still fit in the 1 MiB that a gateway takes. */
const MAX_PART_CHARACTERS = 300_000;

/** Cuts a batch into parts that each fit in a message. */
export function partsOf(commands: readonly WrittenCommand[]): WrittenCommand[][] {
  const parts: WrittenCommand[][] = [];
  let characters = Number.POSITIVE_INFINITY;
  for (const command of commands) {
    const { length } = JSON.stringify(command);
    if (characters + length > MAX_PART_CHARACTERS || parts.at(-1)?.length === MAX_BATCH_COMMANDS) {
      parts.push([]);
      characters = 0;
    }
    parts[parts.length - 1].push(command);
    characters += length;
  }
  return parts;
}
