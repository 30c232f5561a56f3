import { registrarOf } from "../protocol/atlas.ts";
import type { EventBody, WorldEvent } from "../protocol/events.ts";
import { NOBODY, type Ref, randomOf } from "../protocol/ids.ts";
import { GONE, JUMPING } from "../protocol/seen.ts";
import { lengthOf, xAt, yAt } from "../protocol/segment.ts";
import { TICK_MS } from "../protocol/time.ts";
import type { Terrain } from "../terrain/terrain.ts";
import type { Effect, EffectBody } from "./effects.ts";
import type { Unit } from "./unit/unit.ts";
import { NONE } from "./view/lists.ts";
import { REGION, type Rows, START_MS } from "./view/rows.ts";
import type { View } from "./view/view.ts";
import type { World, Zone } from "./world.ts";

/** A jump is decided in one tick, and ends this many later. */
export const JUMP_TICKS = 2;

/** The state of a unit from its removal to the end of that tick. Nobody sees it. */
export const REMOVED = "removed";

/** What a unit leaves for its region to mail: an effect, or a new unit. */
type Deed = { readonly region: number } & ({ readonly effect: Effect } | { readonly born: Unit });

/** One region's tick as its units know it: what they can read, and where what they do is collected. */
export class Scene {
  readonly world: World;
  readonly zone: Zone;
  readonly terrain: Terrain;
  readonly view: View;
  readonly rows: Rows;
  tick = 0;
  nowMs = 0;
  /** A neighbouring region is failing over, so a unit that is missing from the view may still be there. */
  isBlind = false;
  events: WorldEvent[] = [];
  deeds: Deed[] = [];
  /** Set it before each unit's turn, so that a unit's random numbers do not depend on who went before. */
  draw = 0;

  constructor(world: World, zone: Zone, view: View) {
    this.world = world;
    this.zone = zone;
    this.terrain = zone.terrain;
    this.view = view;
    this.rows = view.rows;
  }

  begin(tick: number): void {
    this.tick = tick;
    this.nowMs = tick * TICK_MS;
    this.events = [];
    this.deeds = [];
    this.view.grid.advance(tick);
  }

  x(unit: Unit): number {
    return xAt(unit, this.nowMs);
  }

  y(unit: Unit): number {
    return yAt(unit, this.nowMs);
  }

  distance(unit: Unit, slot: number): number {
    const { rows, nowMs } = this;
    return lengthOf(rows.x(slot, nowMs) - this.x(unit), rows.y(slot, nowMs) - this.y(unit));
  }

  hasLineOfSight(unit: Unit, slot: number): boolean {
    const { rows, nowMs } = this;
    return this.terrain.canSee(this.x(unit), this.y(unit), rows.x(slot, nowMs), rows.y(slot, nowMs));
  }

  /** The slot of a unit within sight, alive or dead, or `NONE`. */
  find(unit: Unit, id: number): number {
    const slot = this.nearbyRow(unit, id);
    return slot === NONE || this.rows.has(slot, GONE) ? NONE : slot;
  }

  findLiving(unit: Unit, id: number): number {
    const slot = this.find(unit, id);
    return slot === NONE || this.rows.isDead(slot) ? NONE : slot;
  }

  /** Whether a unit is out of the view only for the moment: it is jumping, or its region is failing over. */
  isHidden(unit: Unit, id: number): boolean {
    if (this.isBlind && id !== NOBODY && this.view.slots.find(id) === NONE) return true;
    const slot = this.nearbyRow(unit, id);
    if (slot === NONE || !this.rows.has(slot, JUMPING) || this.rows.isDead(slot)) return false;
    return this.nowMs - this.rows.float(slot, START_MS) <= JUMP_TICKS * TICK_MS;
  }

  private nearbyRow(unit: Unit, id: number): number {
    const slot = id === NOBODY ? NONE : this.view.slots.find(id);
    return slot !== NONE && this.distance(unit, slot) <= this.zone.sight ? slot : NONE;
  }

  idAt(slot: number): number {
    return this.view.slots.ids[slot];
  }

  /** A unit's name, if it has one and is within sight. */
  refTo(unit: Unit, id: number): Ref {
    const slot = this.find(unit, id);
    return (slot === NONE ? null : this.rows.rare(slot)?.name) ?? id;
  }

  random(unit: Unit): number {
    return randomOf(this.world.content.seed, unit.id, this.tick, this.draw++);
  }

  emit(unit: Unit, body: EventBody): void {
    this.events.push(
      Object.assign(body, { ms: this.nowMs, zone: this.zone.name, x: this.x(unit), y: this.y(unit) }),
    );
  }

  /** Beyond sight it goes by the registrar even within a region, so that it takes as long everywhere. */
  send(unit: Unit, target: number, body: EffectBody): void {
    const slot = this.find(unit, target);
    const region = slot === NONE ? registrarOf(target) : this.rows.int(slot, REGION);
    this.deeds.push({ region, effect: { target, source: unit.id, tick: this.tick, ...body } });
  }
}
