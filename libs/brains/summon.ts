import type { Npc } from "../sim/npc.ts";
import type { Other, Query } from "../sim/other.ts";

/** Its owner. Without one it waits: for long if it has none, and briefly if the owner is only out of view. */
export function ownerOrWait(npc: Npc): Other | null {
  const owner = npc.owner();
  if (!owner) npc.wait(npc.orders ? 100 : 5000);
  return owner;
}

/** The enemy that its orders and stance give it. Only an aggressive summon's own pick is held to `query`. */
export function enemyOf(npc: Npc, owner: Other, query: Query): Other | null {
  const { stance = "aggressive", targetId = null, foes = [] } = npc.orders ?? {};
  const ordered = npc.find(targetId);
  if (ordered && isFairGame(npc, ordered)) return ordered;
  if (stance === "aggressive") return npc.nearest({ ...query, where: (other) => isEnemy(npc, owner, other) });
  if (stance === "passive" || foes.length === 0) return null;
  return npc.nearest({ where: (other) => foes.includes(other.id) && isFairGame(npc, other) });
}

/** A summon leaves players alone, but under pvp. A brain's helper does not. */
function isFairGame(npc: Npc, other: Other): boolean {
  return npc.mayFight(other) && (other.npc !== null || npc.zone.pvp || npc.orders?.kind === "helper");
}

function isEnemy(npc: Npc, owner: Other, other: Other): boolean {
  if (!isFairGame(npc, other)) return false;
  const goesByStance = other.npc !== null || npc.orders?.kind === "helper";
  if (fights(owner, other) || (goesByStance && npc.stanceTo(other) === "hostile")) return true;
  const master = npc.zone.pvp ? npc.find(other.ownerId) : null;
  return master !== null && fights(owner, master);
}

function fights(owner: Other, other: Other): boolean {
  return owner.targetId === other.id || other.targetId === owner.id;
}

export function mayMove(npc: Npc): boolean {
  return npc.orders?.order !== "stay";
}

export function approach(npc: Npc, other: Other): void {
  if (!mayMove(npc)) npc.wait(500);
  else if (!npc.stepTowards(other)) npc.wait(1000);
}

export function stayNear(npc: Npc, owner: Other, box: number): void {
  if (npc.inBox(owner, box)) npc.wait(500);
  else approach(npc, owner);
}
