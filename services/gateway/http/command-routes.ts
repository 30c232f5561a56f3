import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { sleep } from "../../../libs/ports/clock.ts";
import type { Command } from "../../../libs/protocol/commands.ts";
import { commandSchema } from "../../../libs/world/commands.ts";
import { Commander, MAX_KEY_CHARACTERS } from "../commands.ts";
import type { Context } from "../context.ts";
import { Failure, notRunning, orUnavailable, zoneOrFail } from "./failure.ts";
import { withIdsAsNumbers } from "./refs.ts";
import * as schemas from "./schemas.ts";

/** A jump into a zone that nobody hosts is stored all the same, so its answer must not wait for long. */
const MAX_LANDING_MS = 1000;

const headers = z.looseObject({
  "idempotency-key": z
    .string()
    .min(1)
    .max(MAX_KEY_CHARACTERS)
    .optional()
    .describe("A repeat gives the first answer."),
});

const querystring = z.object({
  after: z.string().max(512).optional().describe("The `next` of an earlier page, or an event's `id`."),
  limit: z.int().min(1).max(10_000).default(1000),
});

/** What a game's back end does to the world, and what it hears back. */
export function commandRoutes(app: FastifyInstance, context: Context): void {
  const { described, inZone: params } = schemas;
  const { router, store } = context;
  const commander = new Commander(context);

  app.post<{ Params: z.output<typeof params>; Headers: z.output<typeof headers> }>(
    "/v1/zones/:zone/commands",
    {
      schema: described("Apply one command. The answer comes once it is stored.", schemas.applied, {
        params,
        headers,
      }),
      // The commands' own parser gives better messages, so their schema is only for the document.
      config: {
        swaggerTransform: ({ schema, url }) => ({
          url,
          schema: { ...schema, body: schemas.jsonSchemaOf(commandSchema) },
        }),
      },
    },
    async (request) => {
      const zone = zoneOrFail(router, request.params.zone);
      if (!router.ready) throw notRunning(router);
      const body = await withIdsAsNumbers(request.body, router);
      const outcome = await commander.send(body, zone.name, request.headers["idempotency-key"]);
      if (!outcome.ok) throw new Failure(outcome.code, outcome.reason);
      await landing(body as Command, context);
      return outcome;
    },
  );

  app.get<{ Params: z.output<typeof params>; Querystring: z.output<typeof querystring> }>(
    "/v1/zones/:zone/events",
    {
      schema: described("The stored feed of a zone, with no gaps.", schemas.events, { params, querystring }),
    },
    async ({ params, query: { after, limit } }) => {
      const zone = zoneOrFail(router, params.zone).name;
      // The store's ids are unique only within a zone.
      const prefix = `${zone}:`;
      const cursor = after?.startsWith(prefix) ? after.slice(prefix.length) : after;
      const page = await orUnavailable(store.feed(zone, cursor || null, limit));
      if (page === "bad-cursor") throw new Failure("invalid", "after is not a cursor of this zone's feed");
      if (page === "expired") throw new Failure("expired", "events after this cursor are no longer kept");
      return {
        events: page.events.map(({ id, json }) => ({ id: prefix + id, ...JSON.parse(json) })),
        next: page.next,
      };
    },
  );
}

/** Waits out a jump, so that a read after the answer shows the unit where it went. Nobody answers for it until then. */
async function landing(command: Command, { router, clock }: Context): Promise<void> {
  if (command.do !== "teleport" && command.do !== "revive") return;
  await Promise.race([router.inspect(command.unit).catch(() => null), sleep(clock, MAX_LANDING_MS)]);
}
