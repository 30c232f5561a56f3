import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { eventually, freePort, startProgram, temporaryFolder } from "./processes.ts";
import { localProgram, startRedis } from "./servers.ts";

const PASSWORD = "watch-word";

/** A master, its replica and one sentinel, and the variables that point a process at database 2 by way of it. */
export async function startSentinel() {
  const master = await startRedis({ local: true, args: ["--repl-diskless-sync-delay", "0"] });
  await startRedis({ local: true, args: ["--replicaof", "127.0.0.1", `${master.port}`] });
  /** Waits until the replica has all that the master has now. */
  const replicated = () =>
    eventually(async () => {
      const redis = new Redis(master.url);
      await redis.incr("replicated");
      return (await redis.wait(1, 1000).finally(() => redis.disconnect())) === 1;
    });
  await replicated();
  const port = await freePort();
  const file = join(temporaryFolder(), "sentinel.conf");
  const settings = ["bind 127.0.0.1", `port ${port}`, `requirepass ${PASSWORD}`];
  const watching = [`monitor main 127.0.0.1 ${master.port} 1`, "down-after-milliseconds main 1500"];
  writeFileSync(file, [...settings, ...watching.map((line) => `sentinel ${line}`)].join("\n"));
  const program = localProgram("redis-server");
  await startProgram(program.path, [file, "--sentinel"], { env: program.env }).printed(/\+slave/);
  const env = { REDIS_URL: `redis+sentinel://127.0.0.1:${port}/main/2`, REDIS_SENTINEL_PASSWORD: PASSWORD };
  return { master, replicated, env };
}
