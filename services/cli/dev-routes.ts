import type { FastifyInstance } from "fastify";
import { z } from "zod";
import type { LocalCluster } from "../../libs/local/local-cluster.ts";
import type { PausableClock } from "../../libs/local/pausable-clock.ts";
import { TICK_MS } from "../../libs/protocol/time.ts";
import { quote } from "../../libs/world/problems.ts";
import { Failure } from "../gateway/http/failure.ts";
import { described } from "../gateway/http/schemas.ts";
import { type Lure, lureIn } from "./dev-lure.ts";

const time = z.object({ paused: z.boolean(), tick: z.int() });
const shard = z.object({ id: z.string() });

/** What only `dev` can do: stop and step time, and kill and add shards. */
export function devRoutes(
  app: FastifyInstance,
  cluster: LocalCluster,
  clock: PausableClock,
  maxShards: number,
): void {
  const { router } = cluster;
  const now = (): z.output<typeof time> => ({
    paused: clock.isPaused,
    tick: Math.floor(router.worldMs() / TICK_MS),
  });

  app.get(
    "/v1/dev/time",
    { schema: described("Whether the world is paused, and at which tick.", time) },
    async () => now(),
  );

  const verbs = {
    pause: { summary: "Stop the world's time.", act: () => clock.pause() },
    resume: { summary: "Let the world's time run.", act: () => clock.resume() },
    step: { summary: "Run one tick, and pause.", act: () => clock.step(TICK_MS) },
  };
  // One at a time: two steps that overlapped on a busy machine would skip a tick.
  let last = Promise.resolve();
  for (const [verb, { summary, act }] of Object.entries(verbs)) {
    app.post(`/v1/dev/${verb}`, { schema: described(summary, time) }, () => {
      last = last.then(act);
      return last.then(now);
    });
  }

  app.post("/v1/dev/shards", { schema: described("Start another shard.", shard) }, async () => {
    if (cluster.hosts.size >= maxShards) throw new Failure("refused", `dev runs at most ${maxShards} shards`);
    return { id: cluster.addShard().id };
  });

  app.post<{ Params: z.output<typeof shard> }>(
    "/v1/dev/shards/:id/kill",
    { schema: described("Kill a shard, with no warning to it or the others.", shard, { params: shard }) },
    async ({ params: { id } }) => {
      if (!cluster.killShard(id)) throw new Failure("not-found", `there is no shard ${quote(id)}`);
      return { id };
    },
  );

  app.get(
    "/v1/dev/tour",
    { schema: { hide: true } },
    async (): Promise<{ lure: Lure | null }> => ({
      lure: lureIn(router.content),
    }),
  );
}
