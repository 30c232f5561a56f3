import { decodeText, type Files } from "../files.ts";
import { InputError } from "../problems.ts";
import { type Origin, refuse } from "./game-map.ts";

/** The path of a file that another one names, perhaps as Windows writes it. */
export function linkedPath(files: Files, from: Origin, link: string): string {
  return files.resolve(from.file, link.replaceAll("\\", "/"));
}

/** If a linked file is missing, the line that names it is at fault. */
export function readLinked(files: Files, from: Origin, path: string): string {
  try {
    return decodeText(files.read(path));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return refuse(
      from,
      `it links to ${path}: ${error.problems[0].message}`,
      "Put the file there, or correct the link.",
    );
  }
}
