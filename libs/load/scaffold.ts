import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { InputError } from "../world/problems.ts";
import { packagePath } from "./package.ts";
import { portable } from "./shelf.ts";

const STARTER = "examples/starter";
const FILES = ["world.yaml", "scenario.yaml", "brains/mender.ts", "maps/glade.tmx", "maps/tiles.png"];
const TSCONFIG = "tsconfig.json";

/** Copies the starter world into a folder, and points editors at this package. Gives the files' names. */
export function scaffold(folder: string): string[] {
  // A game's own tsconfig.json is no reason to refuse.
  const names = existsSync(join(folder, TSCONFIG)) ? FILES : [...FILES, TSCONFIG];
  try {
    const taken = names.filter((name) => lstatSync(join(folder, name), { throwIfNoEntry: false }));
    if (taken.length > 0) {
      const message = `it holds ${taken.join(", ")} already, so nothing was written`;
      throw new InputError({ file: folder, message, fix: "Name a new folder." });
    }
    for (const name of names) mkdirSync(dirname(join(folder, name)), { recursive: true });
    for (const name of names) writeFileSync(join(folder, name), contentOf(name, folder), { flag: "wx" });
    return names;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    const message = ["ENOTDIR", "EEXIST"].includes(code)
      ? "a file is in the way"
      : `it cannot be written (${code})`;
    throw new InputError({ file: folder, message, fix: "Name a new folder that you may write to." });
  }
}

function contentOf(name: string, folder: string): string | Uint8Array {
  const toPackage = pathToPackage(realpathSync(folder));
  if (name === TSCONFIG) return tsconfigOf(toPackage);
  const bytes = readFileSync(packagePath(`${STARTER}/${name}`));
  if (!name.endsWith(".yaml")) return bytes;
  return String(bytes).replace(/\$schema=.*/, () => `$schema=${encodeURI(toPackage)}/world.schema.json`);
}

/** By way of the project's own `node_modules` if it has the package, since that holds on every machine. */
function pathToPackage(from: string): string {
  let target = packagePath(".");
  for (let folder = from; folder !== dirname(folder); folder = dirname(folder)) {
    if (!existsSync(join(folder, "node_modules/droveway"))) continue;
    target = join(folder, "node_modules/droveway");
    break;
  }
  return `./${portable(relative(from, target))}`.replace(/^\.\/(?=\.\.)/, "");
}

function tsconfigOf(toPackage: string): string {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: "es2023",
    module: "preserve",
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    paths: {
      droveway: [`${toPackage}/dist/libs/index`],
      "droveway/testing": [`${toPackage}/dist/libs/testing/index`],
    },
  };
  return `${JSON.stringify({ compilerOptions, include: ["brains", "*.ts"] }, null, 2)}\n`;
}
