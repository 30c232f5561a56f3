import { statSync } from "node:fs";
import { posix, resolve } from "node:path";
import type { Code } from "../world/code.ts";
import { InputError } from "../world/problems.ts";
import { readWorld, type World, type WorldOptions } from "../world/world.ts";
import { pack, type Recipe, unpack } from "./bundle.ts";
import { codeIn, worldFileIn } from "./folder.ts";
import { Modules } from "./modules.ts";
import { packagePath } from "./package.ts";
import { portable, readFromDisk, Shelf } from "./shelf.ts";

export type { WorldOptions } from "../world/world.ts";

export interface LoadedWorld extends World {
  /** The absolute path of each file that was read from the disk, the world file first. */
  readonly files: string[];
  /** Every file that the world read, for `loadBundle`. */
  bundle(): Uint8Array;
}

/** Brains and rules that are already in memory. A bundle cannot hold them. */
type GivenCode = Pick<Code, "brains" | "resolveHit">;

export interface TextOptions extends WorldOptions, GivenCode {
  /** The text is read as if it were a file in this folder, with the brains and rules that lie there. */
  readonly folder?: string;
}

const EXAMPLE = "examples/frontier";
/** What messages call a world that was given as text. */
const TEXT_FILE = "<text>.yaml";

/**
 * Loads a world file, a folder that holds one, or a bare map. Without a path, it is the example.
 * `onRead` hears of each file before it is read, also of one that is missing.
 */
export async function loadWorld(
  path: string | undefined,
  options: WorldOptions = {},
  onRead?: (file: string) => void,
): Promise<LoadedWorld> {
  const file = worldFileAt(portable(path ?? packagePath(EXAMPLE)));
  const shelf = new Shelf((wanted) => {
    onRead?.(resolve(wanted));
    return readFromDisk(wanted);
  });
  return load({ file, ...codeIn(posix.dirname(file)), options: only(options) }, shelf);
}

export async function loadWorldText(text: string, options: TextOptions = {}): Promise<LoadedWorld> {
  const folder = portable(options.folder ?? ".");
  const file = posix.join(folder, TEXT_FILE);
  const code = options.folder === undefined ? { brainFiles: [] } : codeIn(folder);
  const shelf = new Shelf(readFromDisk, [[file, Buffer.from(text)]]);
  return load({ file, ...code, options: only(options) }, shelf, options);
}

/** Gives the world that the bundle was made from, with the same fingerprints. It runs the code inside. */
export async function loadBundle(bytes: Uint8Array, given: GivenCode = {}): Promise<LoadedWorld> {
  const { recipe, files } = unpack(bytes);
  const shelf = new Shelf((file) => {
    throw new InputError({ file, message: "there is no such file in the world's bundle" });
  }, files);
  return load(recipe, shelf, given);
}

function load(recipe: Recipe, shelf: Shelf, { brains, resolveHit }: GivenCode = {}): LoadedWorld {
  const inMemory = new Set(shelf.held.keys());
  const modules = new Modules(shelf);
  const code: Code = { ...recipe, brains, resolveHit, load: (path) => modules.load(path) };
  const world = readWorld(recipe.file, shelf, code, recipe.options);
  const files = [...shelf.held.keys()].filter((path) => !inMemory.has(path)).map((path) => resolve(path));
  return { ...world, files, bundle: () => pack(recipe, shelf.held) };
}

/** Callers pass all of a command's options, and only these belong in a bundle. */
function only({ populate, walls, region, seed }: WorldOptions): WorldOptions {
  return { populate, walls, region, seed };
}

function worldFileAt(path: string): string {
  if (!isFolder(path)) return path;
  const file = worldFileIn(path);
  if (file !== undefined) return file;
  throw new InputError({
    file: path,
    message: "this folder has no world.yaml",
    fix: "Name the world file or the map.",
  });
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
