import { Redis } from "ioredis";
import { freePort, onCleanUp } from "../support/processes.ts";
import { startNats, startRedis } from "../support/servers.ts";

export type Traffic = Record<
  "redisCalls" | "redisBytes" | "redisCpuMs" | "natsMessages" | "natsBytes",
  number
>;

/** Real servers, and their own counts of what they have been sent. */
export async function startCountingServers() {
  const monitorPort = await freePort();
  const [redis, nats] = await Promise.all([
    startRedis({ local: true }),
    startNats({ local: true, args: ["--http_port", `${monitorPort}`] }),
  ]);
  const client = new Redis(redis.url);
  onCleanUp(() => client.disconnect());
  const count = async (): Promise<Traffic> => {
    const info = await client.info("everything");
    const sum = (pattern: RegExp) =>
      [...info.matchAll(pattern)].reduce((all, [, one]) => all + Number(one), 0);
    const varz = await (await fetch(`http://127.0.0.1:${monitorPort}/varz`)).json();
    return {
      redisCalls: sum(/^cmdstat_eval\w*:calls=(\d+)/gm),
      redisBytes: sum(/^total_net_input_bytes:(\d+)/gm),
      redisCpuMs: 1000 * sum(/^used_cpu_(?:sys|user):([\d.]+)/gm),
      natsMessages: varz.in_msgs,
      natsBytes: varz.in_bytes,
    };
  };
  return { env: { REDIS_URL: redis.url, NATS_URL: nats.url }, count };
}
