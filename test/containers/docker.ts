import { spawnSync } from "node:child_process";
import { findDocker } from "../support/launchers.ts";
import { needs } from "../support/needs.ts";
import { startProgram } from "../support/processes.ts";

const DOCKER = process.env.DROVEWAY_DOCKER ?? "docker";
const COMPOSE = [["docker-compose"], [DOCKER, "compose"]].find(
  ([program, ...args]) => spawnSync(program, [...args, "version"]).status === 0,
);

export const IMAGE = "droveway:test";
/** The first build installs every dependency. */
export const BUILD_MS = 420_000;

export async function hasDocker() {
  const available = (await findDocker()) !== null && spawnSync(DOCKER, ["version"]).status === 0;
  return needs("a Docker engine", available, "Start Docker, or as root run: .ci/with-docker npm test");
}

export function hasCompose() {
  return needs("Docker Compose", COMPOSE !== undefined, "Install its plugin, or docker-compose.");
}

async function run(program, args) {
  const running = startProgram(program, args);
  running.stdin.end();
  const code = await running.exited;
  if (code !== 0) throw new Error(`${program} ${args.join(" ")} ended with ${code}:\n${running.output}`);
  return running.stdout.trim();
}

export const docker = (...args) => run(DOCKER, args);

export const compose = (...args) => run(COMPOSE[0], [...COMPOSE.slice(1), ...args]);

export const inspect = async (container) => JSON.parse(await docker("inspect", container))[0];

export function buildImage() {
  const base = process.env.DROVEWAY_NODE_IMAGE;
  return docker("build", "--tag", IMAGE, ...(base ? ["--build-arg", `NODE_IMAGE=${base}`] : []), ".");
}
