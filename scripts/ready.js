// Gets a checkout ready to run. It may be a fresh clone, so this imports nothing but Node.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const SOURCE_FOLDERS = ["libs", "services"];
const SOURCE_FILES = ["package.json", "package-lock.json", "tsconfig.json"];
const STAMP = join(ROOT, "dist", ".sources");

/** Installs and builds whatever is missing or stale. */
export function getReady() {
  if (!isInstalled()) npm("Installing dependencies", ["ci", "--include=dev", "--no-audit", "--no-fund"]);
  build();
}

export function build() {
  const digest = digestOfSources();
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === digest) return;
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  npm("Building", ["run", "--silent", "build"]);
  writeFileSync(STAMP, digest);
}

function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

function packagesIn(lockFile) {
  const path = join(ROOT, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

function digestOfSources() {
  const inFolders = SOURCE_FOLDERS.filter((folder) => existsSync(join(ROOT, folder))).flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  const hash = createHash("sha256");
  for (const name of [...SOURCE_FILES, ...inFolders.sort()]) {
    const path = join(ROOT, name);
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) hash.update(name).update(readFileSync(path));
  }
  return hash.digest("hex");
}

/** Its output goes to standard error, which leaves standard output to the command that follows. */
function npm(doing, args) {
  console.error(`${doing}…`);
  const { status } = spawnSync(`npm ${args.join(" ")}`, { cwd: ROOT, shell: true, stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  console.error(`${doing} failed: see the output of "npm ${args.join(" ")}" above.`);
  process.exit(status ?? 1);
}
