import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ROOT } from "./processes.ts";

const CACHE = join(ROOT, ".cache", "packages");
const FETCH_MS = 100_000;
/** The package redis-server holds only a link to a program in redis-tools. */
const PACKAGES: Record<string, string[]> = { "redis-server": ["redis-server", "redis-tools"] };

export interface Program {
  path: string;
  env: Record<string, string>;
}

/** The machine's own copy of a program. */
export function findProgram(name: string): Program | null {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin", "/usr/local/sbin"];
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  return path ? { path, env: {} } : null;
}

/** On Debian and Ubuntu: the package of that name, unpacked into the project's cache. It needs no root. */
export function unpackProgram(name: string): Program | null {
  const root = join(CACHE, name);
  if (!existsSync(root) && findProgram("apt-get")) fetchPackage(name);
  const path = ["usr/bin", "usr/sbin"].map((folder) => join(root, folder, name)).find(existsSync);
  if (!path) return null;
  const libraries = ["lib", "usr/lib"]
    .map((folder) => join(root, folder))
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder).map((child) => join(folder, child)));
  const env = { LD_LIBRARY_PATH: libraries.join(delimiter) };
  return spawnSync(path, ["--version"], { env }).status === 0 ? { path, env } : null;
}

function fetchPackage(name: string): void {
  mkdirSync(CACHE, { recursive: true });
  const work = mkdtempSync(join(CACHE, "fetching-"));
  const run = (program: string, args: string[]) =>
    execFileSync(program, args, { cwd: work, encoding: "utf8", stdio: "pipe", timeout: FETCH_MS });
  // With lists and a cache of its own, apt leaves the system's alone.
  const own = [`Dir::State::Lists=${work}/lists`, `Dir::Cache=${work}`, "Debug::NoLocking=1"];
  const apt = (...args: string[]) => run("apt-get", [...own.flatMap((option) => ["-o", option]), ...args]);
  try {
    for (const folder of ["lists", "archives"]) mkdirSync(join(work, folder, "partial"), { recursive: true });
    apt("update");
    const packages = PACKAGES[name] ?? [name];
    const plan = apt("install", "--simulate", "--reinstall", "--no-install-recommends", ...packages);
    apt("download", ...Array.from(plan.matchAll(/^Inst (\S+)/gm), (match) => match[1]));
    for (const file of readdirSync(work)) if (file.endsWith(".deb")) run("dpkg-deb", ["-x", file, "root"]);
    // Test files run side by side, and another may have been quicker.
    if (!existsSync(join(CACHE, name))) renameSync(join(work, "root"), join(CACHE, name));
  } catch (error) {
    process.stderr.write(`Could not unpack the package ${name}: ${(error as Error).message}\n`);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
