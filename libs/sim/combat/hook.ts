import { randomOf } from "../../protocol/ids.ts";
import type { ResolveHit } from "../content.ts";
import type { Effect, Hit } from "../effects.ts";
import { checkedAmount, refuseAsync } from "../handle/checks.ts";
import type { Scene } from "../scene.ts";
import { messageOf } from "../thrown.ts";
import { deepFreeze } from "../unit/spawns.ts";
import type { Unit } from "../unit/unit.ts";
import { combatantOf } from "./strike.ts";

const MAX_TAGS = 16;
const MAX_TAG_CHARACTERS = 64;

interface Outcome {
  readonly amount: number;
  readonly tags?: readonly string[];
}

/** What a hit does, by the world's `resolveHit`. If that fails, the hit is lost and the striker is parked. */
export function outcomeOf(scene: Scene, unit: Unit, hit: Hit & Effect): Outcome | null {
  const { resolveHit, seed } = scene.world.content;
  const { striker, amount, roll = 0, tick } = hit;
  if (!resolveHit || !striker) return { amount };
  let draw = 0;
  const random = (): number => randomOf(seed, roll * 2 ** 32, tick, draw++);
  try {
    // Frozen like the target's data, whether or not it has been through the mail.
    const strike = { source: deepFreeze(striker), target: combatantOf(unit), amount, random };
    return checkedOutcome(refuseAsync(resolveHit(strike), "it"));
  } catch (error) {
    scene.send(unit, hit.source, { kind: "park", message: `resolveHit: ${messageOf(error)}` });
    return null;
  }
}

/** Armour may well take an amount below 0, and then the hit does nothing. */
function checkedOutcome(result: ReturnType<ResolveHit>): Outcome {
  const { amount, tags = [] } = typeof result === "object" && result !== null ? result : { amount: result };
  const words = tags.slice(0, MAX_TAGS).map((tag) => String(tag).slice(0, MAX_TAG_CHARACTERS));
  return {
    amount: checkedAmount(Math.max(amount, 0), "its amount"),
    ...(words.length > 0 && { tags: words }),
  };
}
