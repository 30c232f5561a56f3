import { existsSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { nearest } from "../world/problems.ts";

const WORLD_FILES = ["world.yaml", "world.yml", "world.json"];
const RULES_FILES = ["rules.ts", "rules.js", "rules.mts", "rules.mjs"];

/** Sorted, and empty for anything but a folder that can be read. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function firstOf(folder: string, names: readonly string[]): string | undefined {
  return names.map((name) => posix.join(folder, name)).find((path) => existsSync(path));
}

export function worldFileIn(folder: string): string | undefined {
  return firstOf(folder, WORLD_FILES);
}

/** The code that a world has by lying beside it. Tests, declarations and editors' hidden files are not. */
export function codeIn(folder: string): { brainFiles: string[]; rulesFile?: string } {
  const brainFiles = namesIn(posix.join(folder, "brains"))
    .filter((name) => /^[^.].*\.m?[jt]s$/.test(name) && !/\.(d|test|spec)\.\w+$/.test(name))
    .map((name) => posix.join(folder, "brains", name));
  return { brainFiles, rulesFile: firstOf(folder, RULES_FILES) };
}

/** The file that a wrong path was probably meant to name. */
export function similarFile(path: string): string | undefined {
  return nearest(posix.basename(path), namesIn(posix.dirname(path)));
}
