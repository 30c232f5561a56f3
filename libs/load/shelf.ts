import { readFileSync, statSync } from "node:fs";
import { posix, win32 } from "node:path";
import type { Files } from "../world/files.ts";
import { InputError, quote } from "../world/problems.ts";
import { similarFile } from "./folder.ts";

const MAX_FILE_BYTES = 256 * 2 ** 20;
export const MAX_TOTAL_BYTES = 1024 * 2 ** 20;

/** Paths use `/` throughout, so that a world written on Windows reads anywhere, and so does a bundle. */
export function portable(path: string): string {
  return path.replaceAll("\\", "/");
}

/** Holds each file as it was first read, so that a world and its bundle agree whatever is saved later. */
export class Shelf implements Files {
  readonly held: Map<string, Uint8Array>;
  private readonly fetch: (path: string) => Uint8Array;
  private heldBytes = 0;

  constructor(fetch: (path: string) => Uint8Array, held: Iterable<[string, Uint8Array]> = []) {
    this.fetch = fetch;
    this.held = new Map(held);
  }

  read(path: string): Uint8Array {
    const held = this.held.get(path);
    if (held) return held;
    const bytes = this.fetch(path);
    this.heldBytes += bytes.length;
    if (this.heldBytes > MAX_TOTAL_BYTES) {
      const message = `with this, the world's files pass the limit of ${MAX_TOTAL_BYTES / 2 ** 20} MB`;
      throw new InputError({ file: path, message, fix: "Save the maps compressed." });
    }
    this.held.set(path, bytes);
    return bytes;
  }

  resolve(from: string, relative: string): string {
    const path = portable(relative);
    return win32.isAbsolute(path) ? path : posix.join(posix.dirname(from), path);
  }
}

export function readFromDisk(file: string): Uint8Array {
  const refuse = (message: string, fix: string): InputError => new InputError({ file, message, fix });
  try {
    // A device or a pipe has no size, and may never end.
    const stats = statSync(file);
    if (!stats.isFile())
      throw refuse(`this is ${stats.isDirectory() ? "a folder" : "not a file"}`, "Name a file.");
    if (stats.size <= MAX_FILE_BYTES) return readFileSync(file);
    throw refuse(
      `the file is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`,
      "Save it compressed, or split it.",
    );
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ENOENT")
      throw refuse(`the file cannot be read (${code})`, "Check its path and permissions.");
    const similar = similarFile(file);
    throw refuse("there is no such file", similar ? `Did you mean ${quote(similar)}?` : "Check the path.");
  }
}
