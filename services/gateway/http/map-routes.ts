import type { FastifyInstance } from "fastify";
import { z } from "zod";
import type { DensityReport, PackedTerrain } from "../../../libs/client/api-types.ts";
import { sleep } from "../../../libs/ports/clock.ts";
import { xAt, yAt } from "../../../libs/protocol/segment.ts";
import { TICK_MS } from "../../../libs/protocol/time.ts";
import type { Terrain } from "../../../libs/terrain/terrain.ts";
import type { Hub } from "../socket/hub.ts";
import type { Zone } from "../zones.ts";
import { Failure, notRunning, zoneOrFail } from "./failure.ts";
import * as schemas from "./schemas.ts";

const USUAL_CELLS_A_SIDE = 128;
const MAX_CELLS = 512 * 512;
const SYNC_TICKS = 20;

/** What a map of a zone is drawn from. */
export function mapRoutes(app: FastifyInstance, hub: Hub): void {
  const { described, inZone: params } = schemas;
  const { router } = hub.context;
  const packed = new WeakMap<Terrain, PackedTerrain>();

  app.get<{ Params: z.output<typeof params> }>(
    "/v1/zones/:zone/terrain",
    { schema: described("A zone's tiles.", schemas.terrain, { params }) },
    async (request) => {
      const { terrain } = zoneOrFail(router, request.params.zone).content;
      if (!packed.has(terrain)) packed.set(terrain, pack(terrain));
      return packed.get(terrain);
    },
  );

  const querystring = z.object({ cellTiles: z.int().min(1).optional() });
  app.get<{ Params: z.output<typeof params>; Querystring: z.output<typeof querystring> }>(
    "/v1/zones/:zone/density",
    {
      schema: described("Living units in each square of a zone, row by row.", schemas.density, {
        params,
        querystring,
      }),
    },
    async (request) => {
      const zone = zoneOrFail(router, request.params.zone);
      if (!router.ready) throw notRunning(router);
      const { width, height } = zone.info;
      return densityOf(
        hub,
        zone,
        request.query.cellTiles ?? Math.ceil(Math.max(width, height) / USUAL_CELLS_A_SIDE),
      );
    },
  );
}

function pack(terrain: Terrain): PackedTerrain {
  const { width, height } = terrain;
  const bytes = Buffer.alloc(Math.ceil((width * height) / 4));
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) bytes[i >> 2] |= terrain.tileAt(x, y) << (2 * (i & 3));
  }
  return { width, height, tiles: bytes.toString("base64") };
}

/** Counts the mirror's units. Its subscriptions linger, so a caller that polls costs no census and no full frames. */
async function densityOf({ mirror, context }: Hub, zone: Zone, cellTiles: number): Promise<DensityReport> {
  const columns = Math.ceil(zone.info.width / cellTiles);
  const rows = Math.ceil(zone.info.height / cellTiles);
  if (columns * rows > MAX_CELLS)
    throw new Failure("invalid", `cellTiles gives more than ${MAX_CELLS} cells`);
  const feeds = mirror.hold(zone, zone.layout.regions);
  for (let tick = 0; tick < SYNC_TICKS && !feeds.every((feed) => feed.synced); tick++)
    await sleep(context.clock, TICK_MS);
  mirror.release(feeds);
  const ms = context.router.worldMs();
  const counts = new Array<number>(columns * rows).fill(0);
  const lane = (tiles: number, lanes: number): number =>
    Math.min(Math.max(Math.floor((tiles + 0.5) / cellTiles), 0), lanes - 1);
  for (const { units } of feeds) {
    for (const replica of units) {
      const unit = replica.read();
      if (unit.state !== "dead") counts[lane(yAt(unit, ms), rows) * columns + lane(xAt(unit, ms), columns)]++;
    }
  }
  return { cellTiles, columns, rows, counts };
}
