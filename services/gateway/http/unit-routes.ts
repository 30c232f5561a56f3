import type { FastifyInstance } from "fastify";
import { z } from "zod";
import type { CensusReport, Headcount, UnitPage } from "../../../libs/client/api-types.ts";
import type { UnitSummary } from "../../../libs/protocol/reports.ts";
import { quote } from "../../../libs/world/problems.ts";
import type { Context } from "../context.ts";
import { Census } from "./census.ts";
import { Failure, notRunning, orUnavailable, zoneOrFail } from "./failure.ts";
import * as schemas from "./schemas.ts";

const paging = z.object({
  limit: z.int().min(1).max(10_000).default(1000),
  cursor: z
    .string()
    .regex(/^(\d{1,16}\.\d{1,16})?$/)
    .optional()
    .describe("The `next` of the page before."),
  search: z
    .string()
    .max(128)
    .optional()
    .describe("Only units whose name or type holds this text, in any case."),
});

/** The units: all of them, counted, or one in full. */
export function unitRoutes(app: FastifyInstance, context: Context): void {
  const { described, inZone } = schemas;
  const { router } = context;
  const census = new Census(context);

  app.get<{ Params: z.output<typeof inZone>; Querystring: z.output<typeof paging> }>(
    "/v1/zones/:zone/units",
    {
      schema: described("Each unit of a zone once, in order of id.", schemas.units, {
        params: inZone,
        querystring: paging,
      }),
    },
    async ({ params, query: { limit, cursor, search } }): Promise<UnitPage> => {
      const zone = zoneOrFail(router, params.zone).name;
      if (router.generation === null) throw notRunning(router);
      const [serial, afterId] = cursor ? cursor.split(".").map(Number) : [0, 0];
      const roll = await (cursor ? census.resume(serial) : search ? census.recent() : census.fresh());
      const text = search?.toLowerCase();
      const rest = roll.units.filter(
        (unit) => unit.id > afterId && unit.zone === zone && (!text || matches(unit, text)),
      );
      return {
        units: rest.slice(0, limit),
        next: rest.length > limit ? `${roll.serial}.${rest[limit - 1].id}` : null,
      };
    },
  );

  const params = inZone.extend({ unit: z.string().describe("A name or an id.") });
  app.get<{ Params: z.output<typeof params> }>(
    "/v1/zones/:zone/units/:unit",
    { schema: described("One unit in full, wherever it has gone.", schemas.unit, { params }) },
    async ({ params: { zone, unit } }) => {
      zoneOrFail(router, zone);
      if (!router.ready) throw notRunning(router);
      // A name may be all digits.
      for (const ref of /^[1-9]\d{0,15}$/.test(unit) ? [Number(unit), unit] : [unit]) {
        const details = await orUnavailable(router.inspect(ref));
        if (details) return details;
      }
      throw new Failure("gone", `there is no unit ${quote(unit)}`);
    },
  );

  app.get(
    "/v1/census",
    { schema: described("How many units there are.", schemas.census) },
    async (): Promise<CensusReport> => {
      if (router.generation === null) throw notRunning(router);
      const { worldMs, units } = await census.recent();
      const zones = router.content.zones.map(({ name }) => ({
        name,
        ...count(units.filter(({ zone }) => zone === name)),
      }));
      return { ms: worldMs, ...count(units), zones };
    },
  );
}

function matches({ name, npc }: UnitSummary, text: string): boolean {
  return [name, npc].some((label) => label?.toLowerCase().includes(text));
}

function count(units: readonly UnitSummary[]): Headcount {
  const players = units.filter(({ npc }) => npc === null).length;
  return {
    npcs: units.length - players,
    players,
    dead: units.filter(({ state }) => state === "dead").length,
  };
}
