import type { Store } from "../../../libs/ports/store.ts";
import { idOf } from "../../../libs/protocol/ids.ts";
import { mailInTransit } from "../../../libs/region/census.ts";
import { RegionState } from "../../../libs/region/state.ts";
import type { World } from "../../../libs/sim/world.ts";
import { TALLIES } from "./cast.ts";

const TALLY_IDS = new Set(TALLIES.map(idOf));
/** A region that is this far behind the others is not running. */
const STUCK_TICKS = 20;

/** Whether every region is hosted, and nothing that the checks count is still on its way. */
export async function isAtRest(world: World, store: Store): Promise<boolean> {
  const { regions } = await store.survey();
  const stored = regions.every(({ owner }) => owner !== null) ? await store.read() : null;
  if (!stored) return false;
  const states = stored.journals.map((journal, region) => RegionState.load(world, region, journal));
  const tick = Math.max(...states.map((state) => state.tick));
  for (const { letters } of mailInTransit(states)) {
    const { units, effects, orders } = letters;
    const counts = effects.some(({ kind, target }) => kind === "dismiss" || TALLY_IDS.has(target));
    if (
      counts ||
      orders.length > 0 ||
      units.some(({ id, transit }) => TALLY_IDS.has(id) || transit?.kind === "birth")
    )
      return false;
  }
  const hasUnheard = states.some(({ units }) => units.some((unit) => unit?.news?.signals.length));
  return !hasUnheard && states.every((state) => state.tick > tick - STUCK_TICKS);
}
