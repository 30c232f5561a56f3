import { once } from "node:events";
import { createConnection } from "node:net";
import { containerLauncher, findDocker, processLauncher, type Recipe } from "./launchers.ts";
import { needs } from "./needs.ts";
import { eventually, freePort } from "./processes.ts";
import { findProgram, unpackProgram } from "./programs.ts";

export const REDIS: Recipe = {
  program: "redis-server",
  image: process.env.DROVEWAY_REDIS_IMAGE ?? "redis:7-alpine",
  ready: /Ready to accept connections/,
  // Redis writes the append-only file before it answers, so a killed process loses nothing.
  args: (host, port) => `--bind ${host} --port ${port} --protected-mode no --appendonly yes`.split(" "),
};

export const NATS: Recipe = {
  program: "nats-server",
  image: process.env.DROVEWAY_NATS_IMAGE ?? "nats:2-alpine",
  ready: /Server is ready/,
  args: (host, port) => ["--addr", host, "--port", `${port}`],
};

let docker: ReturnType<typeof findDocker> | undefined;

async function dockerIfWanted() {
  if (process.env.DROVEWAY_TEST_SERVERS === "local") return null;
  docker ??= findDocker();
  return docker;
}

export function localProgram(name: string) {
  return findProgram(name) ?? unpackProgram(name);
}

/** Whether both servers can be run as processes, which tests that hand them files need. */
export function hasLocalServers(): boolean {
  const available = [REDIS, NATS].every(({ program }) => localProgram(program));
  return needs("Redis and NATS", available, "Install redis-server and nats-server, or start Docker.");
}

export async function hasServers(): Promise<boolean> {
  return (await dockerIfWanted()) !== null || hasLocalServers();
}

interface ServerOptions {
  /** More arguments for the server. */
  args?: string[] | ((port: number) => string[]);
  /** Never in a container. */
  local?: boolean;
}

export type Server = Awaited<ReturnType<typeof startServer>>;

async function startServer(base: Recipe, scheme: string, { args = [], local }: ServerOptions) {
  const port = await freePort();
  const more = Array.isArray(args) ? args : args(port);
  const recipe: Recipe = { ...base, args: (host) => [...base.args(host, port), ...more] };
  const engine = local ? null : await dockerIfWanted();
  const program = engine ? null : localProgram(recipe.program);
  const launcher = engine
    ? await containerLauncher(engine, recipe, port)
    : program && processLauncher(program, recipe, port);
  if (!launcher) throw new Error(`There is no ${recipe.program}. Ask hasServers() first.`);
  await launcher.start(false);
  return {
    port,
    url: `${scheme}://127.0.0.1:${port}`,
    /** Kills it. */
    stop: launcher.stop,
    /** Kills it if it runs, and starts it on the same port. */
    async restart({ keepData = true } = {}) {
      await launcher.stop();
      await launcher.start(keepData);
      await eventually(() => accepts(port));
    },
    /** Its connections stay open, but it reads and answers nothing. */
    freeze: launcher.freeze,
    thaw: launcher.thaw,
  };
}

function accepts(port: number) {
  const socket = createConnection(port, "127.0.0.1");
  return once(socket, "connect").finally(() => socket.destroy());
}

/** A real Redis on a free loopback port. Like all that tests start, it ends with the test file. */
export const startRedis = (options: ServerOptions = {}) => startServer(REDIS, "redis", options);

export const startNats = (options: ServerOptions = {}) => startServer(NATS, "nats", options);

/** Both servers, and the variables that point a process at them. */
export async function startServers() {
  const [redis, nats] = await Promise.all([startRedis(), startNats()]);
  return { redis, nats, env: { REDIS_URL: redis.url, NATS_URL: nats.url } };
}
