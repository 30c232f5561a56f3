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
  const available = COMPOSE !== undefined && (await findDocker()) !== null;
  return needs("Docker and Compose", available, "Install both, and start the engine.");
}

async function run([program, ...args], env = {}) {
  const running = startProgram(program, args, { env });
  running.stdin.end();
  const code = await running.exited;
  if (code !== 0) throw new Error(`${program} ${args.join(" ")} ended with ${code}:\n${running.output}`);
  return running.stdout.trim();
}

export const docker = (...args) => run([DOCKER, ...args]);

export const compose = (...args) => run([...COMPOSE, ...args]);

export const inspect = async (container) => JSON.parse(await docker("inspect", container))[0];

/** As the compose file builds it. After the first time, all of it comes from the cache. */
export function buildImage() {
  const env = { DROVEWAY_IMAGE: IMAGE, DROVEWAY_ADMIN_TOKEN: "unused", GRAFANA_PASSWORD: "unused" };
  return run([...COMPOSE, "--file", "docker-compose.yml", "build", "gateway"], env);
}
