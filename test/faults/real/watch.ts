import { systemClock as clock } from "../../../libs/backend/system-clock.ts";
import { Api } from "../../../libs/client/api.ts";
import { loadWorld } from "../../../libs/load/index.ts";
import { silentLog as log } from "../../../libs/ports/log.ts";
import { encodeMessage, subjects } from "../../../libs/protocol/messages.ts";
import { Router } from "../../../libs/routing/router.ts";
import { World } from "../../../libs/sim/world.ts";
import { Dice } from "../../support/dice.ts";
import { onCleanUp } from "../../support/processes.ts";
import { SECRETS } from "../../support/tokens.ts";
import { Audit } from "../audit/audit.ts";
import { WORLD, ZONES } from "../audit/cast.ts";
import type { Door } from "../audit/game-server.ts";
import type { Fleet } from "./fleet.ts";

const RESYNC_MS = 2000;
const FEED_PAGE = 10_000;

/** Starts the simulator's audit on real processes. Commands and feeds go by HTTP, through any gateway. */
export async function startAudit(fleet: Fleet): Promise<Audit> {
  const { content } = await loadWorld(WORLD);
  const { bus, store } = fleet.backend;
  const world = new World(content);
  const dice = new Dice(1);
  const router = new Router({ id: "auditor", clock, bus, store, log, content });
  const gateways = [{ router, bus }];
  const api = (): Api => new Api({ url: dice.pick(fleet.gateways).url, token: SECRETS.adminToken });
  const door: Door = {
    async command(command, key) {
      const { zone = ZONES[0], spawn } = command;
      const written = spawn ? { do: "spawn", npc: spawn.npc, name: spawn.name, at: spawn.at } : command;
      const outcome = await api().command(zone, written, key);
      if (outcome.code === "unknown") throw new Error(outcome.reason);
      return outcome;
    },
    // Over HTTP each zone is listed at another instant, and a unit may jump between them.
    census: () => router.census(),
    feed: async (zone, after) => api().events(zone, { after, limit: FEED_PAGE }),
  };
  const audit = new Audit({ world, clock, bus, store, door, dice, gateways: () => gateways });
  // The audit misses frames while NATS is away, and its players must find their units again.
  const resyncs = setInterval(() => {
    const message = encodeMessage(router.generation ?? "", { kind: "resync" });
    for (const zone of world.atlas.zones)
      for (const region of zone.regions) bus.publish(subjects.region(region), message);
  }, RESYNC_MS);
  onCleanUp(() => {
    clearInterval(resyncs);
    audit.stop();
    router.stop();
  });
  router.start();
  audit.start();
  return audit;
}
