import type { FastifyInstance } from "fastify";
import type { ShardReport, WorldReport, ZoneReport } from "../../../libs/client/api-types.ts";
import type { StoredRegion, Survey } from "../../../libs/ports/store.ts";
import { REGISTRARS } from "../../../libs/protocol/atlas.ts";
import { TICK_MS } from "../../../libs/protocol/time.ts";
import type { Context } from "../context.ts";
import { type Zone, zonesOf } from "../zones.ts";
import { orUnavailable } from "./failure.ts";
import * as schemas from "./schemas.ts";

const UNFOUNDED: StoredRegion = { owner: null, epoch: 0, tick: 0, units: 0, load: 0 };

/** What the world is made of, and who runs it. */
export function worldRoutes(app: FastifyInstance, { router, store }: Context, isDev: boolean): void {
  const { described } = schemas;

  app.get(
    "/v1/world",
    { schema: described("The world's factions, types and zones.", schemas.world) },
    async (): Promise<WorldReport> => {
      const { factions, npcs } = router.content;
      return {
        generation: router.generation,
        dev: isDev,
        tickMs: TICK_MS,
        ms: Math.round(router.worldMs()),
        factions: factions.names.map((name, index) => ({ name, stances: factions.stances[index] })),
        npcs: [...npcs].map(([name, fields]) => ({ name, fields })),
        zones: zonesOf(router.content).map(({ info, start, content: { pvp, portals } }) => ({
          ...info,
          pvp,
          start,
          portals,
        })),
      };
    },
  );

  app.get(
    "/v1/zones",
    { schema: described("Each zone's regions, with their owners.", schemas.zones) },
    async () => {
      const survey = await orUnavailable(store.survey());
      return { zones: zonesOf(router.content).map((zone) => zoneReport(zone, survey)) };
    },
  );

  app.get(
    "/v1/shards",
    { schema: described("The shards, with their regions and figures.", schemas.shards) },
    async () => {
      const survey = await orUnavailable(store.survey());
      const zones = zonesOf(router.content).map((zone) => zoneReport(zone, survey));
      return { shards: survey.shards.map((shard) => shardReport(shard, zones, survey)) };
    },
  );
}

function zoneReport({ layout }: Zone, survey: Survey): ZoneReport {
  const { name, width, height, regionTiles } = layout;
  const regions = layout.regions.map((region, id) => {
    const { owner, epoch, tick, units } = survey.regions[region] ?? UNFOUNDED;
    return { id, owner, epoch, tick, units };
  });
  return { name, width, height, regionTiles, regions };
}

function shardReport(
  shard: Survey["shards"][number],
  zones: readonly ZoneReport[],
  survey: Survey,
): ShardReport {
  const isOwn = ({ owner }: { owner: string | null }): boolean => owner === shard.id;
  const hosted = zones.filter(({ name }) => shard.zones.includes(name));
  return {
    id: shard.id,
    draining: shard.draining,
    units: hosted.flatMap(({ regions }) => regions.filter(isOwn)).reduce((sum, { units }) => sum + units, 0),
    registrars: survey.regions.slice(0, REGISTRARS).filter(isOwn).length,
    zones: hosted.map(({ name, regions }) => ({ name, regions: regions.filter(isOwn).map(({ id }) => id) })),
    stats: shard.stats,
  };
}
