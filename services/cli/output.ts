import { once } from "node:events";

/** Waits for a slow reader, so that a long run never piles up in memory. */
export async function print(lines: readonly string[]): Promise<void> {
  if (lines.length > 0 && !process.stdout.write(`${lines.join("\n")}\n`)) await once(process.stdout, "drain");
}
