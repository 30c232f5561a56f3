import type { Bus } from "../ports/bus.ts";
import type { Log } from "../ports/log.ts";
import type { Store } from "../ports/store.ts";
import { NatsBus } from "./nats/bus.ts";
import { readNatsServers } from "./nats/settings.ts";
import { readRedisSettings } from "./redis/settings.ts";
import { RedisStore } from "./redis/store.ts";
import { type Env, readWorldName } from "./variables.ts";

export interface Backend {
  readonly bus: Bus;
  readonly store: Store;
  close(): Promise<void>;
}

/** Returns at once, and keeps trying both servers until closed. A bad variable throws an `InputError`. */
export function connectBackend(env: Env, log: Log): Backend {
  const world = readWorldName(env);
  const redis = readRedisSettings(env);
  const bus = new NatsBus(readNatsServers(env), world, log);
  const store = new RedisStore(redis, world, log);
  return { bus, store, close: async () => void (await Promise.all([bus.close(), store.close()])) };
}
