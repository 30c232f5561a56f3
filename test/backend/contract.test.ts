import { randomUUID } from "node:crypto";
import { beforeAll, describe } from "vitest";
import { MemoryBus } from "../../libs/backend/memory-bus.ts";
import { MemoryStore } from "../../libs/backend/memory-store.ts";
import { readRedisSettings } from "../../libs/backend/redis/settings.ts";
import { RedisStore } from "../../libs/backend/redis/store.ts";
import { VirtualClock } from "../../libs/backend/virtual-clock.ts";
import { silentLog } from "../../libs/ports/log.ts";
import { eventually, onCleanUp } from "../support/processes.ts";
import { hasServers, startServers } from "../support/servers.ts";
import { busContract } from "./bus-contract.ts";
import { connected } from "./fixtures.ts";
import { FEED_EVENTS, storeContract } from "./store-contract.ts";

describe("in memory", () => {
  storeContract(() => {
    const clock = new VirtualClock();
    return { store: new MemoryStore(clock, { feedEvents: FEED_EVENTS }), pass: (ms) => clock.advance(ms) };
  });
  busContract(() => Array(2).fill(new MemoryBus()));
});

describe.runIf(await hasServers())("on Redis and NATS", () => {
  let env: Record<string, string>;
  beforeAll(async () => {
    ({ env } = await startServers());
  });

  storeContract(async () => {
    const store = new RedisStore(readRedisSettings(env), randomUUID(), silentLog, FEED_EVENTS);
    onCleanUp(() => store.close());
    await eventually(() => store.connected);
    const pass = async (ms) => {
      const { nowMs } = await store.survey();
      await eventually(async () => (await store.survey()).nowMs >= nowMs + ms);
    };
    return { store, pass };
  });

  busContract(async () => {
    const ownEnv = { ...env, DROVEWAY_WORLD: randomUUID() };
    return [(await connected(ownEnv)).bus, (await connected(ownEnv)).bus];
  });
});
