import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./processes.ts";

/** The text of a map that is open but for its walls. */
export function field(width: number, height: number, isWall = (_x: number, _y: number) => false): string {
  const row = (y: number) => Array.from({ length: width }, (_, x) => (isWall(x, y) ? "#" : ".")).join("");
  return Array.from({ length: height }, (_, y) => `${row(y)}\n`).join("");
}

/** A `field`, to go on one line of a world's text. */
export function quotedField(...shape: Parameters<typeof field>): string {
  return JSON.stringify(field(...shape));
}

export function worldFile(text: string): string {
  const file = join(temporaryFolder(), "world.yaml");
  writeFileSync(file, text);
  return file;
}
