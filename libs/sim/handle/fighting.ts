import type { Point } from "../../protocol/segment.ts";
import { TICK_MS } from "../../protocol/time.ts";
import { shun, shuns, unstick } from "../combat/reach.ts";
import { damageArea, obstacleTo, strike } from "../combat/strike.ts";
import { addThreat, canFight, forget, keepsThreat, reviewTarget, setTarget } from "../combat/threat.ts";
import { endFight, enter } from "../life.ts";
import { placeOf, stop } from "../movement/walk.ts";
import type { Fighting } from "../npc.ts";
import type { Other } from "../other.ts";
import { goHome } from "../returning.ts";
import { spawnHelper } from "../summons.ts";
import { setCombat } from "../unit/parts.ts";
import { refOf } from "../unit/unit.ts";
import { NONE } from "../view/lists.ts";
import { checkedAmount, checkedPlace, checkedWord, shortened } from "./checks.ts";
import { MovingHandle } from "./moving.ts";

/** How far from where it was asked for a helper may be put, to keep it out of a wall. */
const HELPER_SLACK_TILES = 4;

export class FightingHandle extends MovingHandle implements Fighting {
  get anchor(): Point | null {
    const { anchor } = this.unit.combat;
    return anchor && { x: anchor[0], y: anchor[1] };
  }

  get msSinceHit(): number {
    const { hitTick } = this.unit.combat;
    return hitTick === 0 ? Number.POSITIVE_INFINITY : (this.scene.tick - hitTick) * TICK_MS;
  }

  get msWithoutRoute(): number {
    const { stuckTick } = this.unit.combat;
    return stuckTick === 0 ? 0 : (this.scene.tick - stuckTick) * TICK_MS;
  }

  get helpers(): readonly number[] {
    return [...this.unit.ties.helpers];
  }

  target(): Other | null {
    return this.find(this.unit.combat.target);
  }

  engage(other: Other, reason: string, detail?: string): void {
    const { scene, unit } = this;
    const slot = this.slotOf(other);
    if (slot === NONE) return;
    if (unit.state === "idle") {
      stop(scene, unit);
      // A new fight is a new try, with a full second to find a route.
      unstick(scene, unit, slot);
    }
    if (keepsThreat(unit) && !unit.combat.anchor) {
      setCombat(unit, { anchor: placeOf(scene, unit) });
    }
    setTarget(unit, other.id);
    if (!unit.combat.threat.some(({ id }) => id === other.id)) addThreat(unit, other.id, 0);
    enter(scene, unit, "attacking", checkedWord(reason, "a reason"), shortened(detail));
  }

  disengage(reason: string, detail?: string): void {
    if (this.unit.state === "idle") return;
    endFight(this.scene, this.unit);
    enter(this.scene, this.unit, "idle", checkedWord(reason, "a reason"), shortened(detail));
  }

  goHome(reason: string, detail?: string): void {
    goHome(this.scene, this.unit, checkedWord(reason, "a reason"), shortened(detail));
  }

  giveUpOn(other: Other): void {
    const slot = this.slotOf(other);
    if (slot !== NONE) shun(this.scene, this.unit, slot);
    forget(this.unit, other.id);
    reviewTarget(this.scene, this.unit);
  }

  callForHelp(against: Other): void {
    const range = this.fields.assistRange;
    if (range === 0 || this.slotOf(against) === NONE) return;
    const isFree = ({ state, npc }: Other): boolean => state === "idle" && npc !== null;
    for (const { id } of this.all({ is: "ally", range, visible: true, where: isFree })) {
      this.scene.send(this.unit, id, { kind: "call", enemy: against.id });
    }
  }

  mayFight(other: Other): boolean {
    return canFight(this.scene, this.unit, other.id);
  }

  mayPickOn(other: Other): boolean {
    const { scene, unit } = this;
    return (
      unit.combat.graceTick <= scene.tick && this.mayFight(other) && !shuns(scene, unit, this.slotOf(other))
    );
  }

  canStrike(other: Other): boolean {
    const slot = this.slotOf(other);
    return slot !== NONE && obstacleTo(this.scene, this.unit, slot) === null;
  }

  strike(other: Other): boolean {
    const slot = this.slotOf(other);
    return slot !== NONE && this.state !== "returning" && strike(this.scene, this.unit, slot) === null;
  }

  heal(unit: { readonly id: number }, amount = this.fields.healing): void {
    checkedAmount(amount, "an amount");
    if (this.slotOf(unit) === NONE) return;
    this.scene.send(this.unit, unit.id, { kind: "heal", amount, from: refOf(this.unit) });
  }

  damageArea(centre: Point, range: number, amount: number): number {
    if (this.state === "returning") return 0;
    const tiles = Math.min(checkedAmount(range, "a range"), 2 * this.scene.zone.sight);
    return damageArea(this.scene, this.unit, checkedPlace(centre), tiles, checkedAmount(amount, "an amount"));
  }

  spawnHelper(npc: string, at?: Point): number | null {
    const { world, terrain } = this.scene;
    if (!world.content.npcs.has(npc))
      throw new RangeError(`the world has no NPC type ${JSON.stringify(npc)}`);
    const open = at && terrain.nearestOpen(checkedPlace(at).x, at.y, HELPER_SLACK_TILES);
    return spawnHelper(this.scene, this.unit, npc, open ? [open.x, open.y] : undefined);
  }
}
