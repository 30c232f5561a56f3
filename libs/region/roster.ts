import { lullEnd, soleConcern } from "../sim/lull.ts";
import type { Scene } from "../sim/scene.ts";
import { nextTurn, sooner } from "../sim/turn.ts";
import { copyOf } from "../sim/unit/parts.ts";
import type { Unit } from "../sim/unit/unit.ts";
import { lengthened, NONE } from "../sim/view/lists.ts";
import { Wheel } from "../sim/view/wheel.ts";
import { Watchers } from "../sim/watchers.ts";
import type { Border } from "./border.ts";

/** One region steps at a time, so all can overwrite the same copies. */
const copies: Unit[] = [];
const MAX_SPARE_COPIES = 2048;

/** A region's own units, and when each needs a turn. */
export class Roster {
  /** By slot. */
  readonly units: (Unit | undefined)[] = [];
  size = 0;
  /** The units that this tick has touched. */
  touched: Unit[] = [];
  /** By slot. */
  private isTouched = new Uint8Array(0);
  private readonly scene: Scene;
  private readonly border: Border;
  private readonly wheel: Wheel;
  private readonly watchers: Watchers;

  constructor(scene: Scene, border: Border) {
    this.scene = scene;
    this.border = border;
    this.wheel = new Wheel(scene.tick);
    this.watchers = new Watchers(scene);
    scene.view.slots.onGrow((slots) => {
      this.wheel.reserve(slots);
      this.isTouched = lengthened(this.isTouched, slots);
      while (this.units.length < slots) this.units.push(undefined);
    });
  }

  find(id: number): Unit | undefined {
    const slot = this.scene.view.slots.find(id);
    return slot === NONE ? undefined : this.units[slot];
  }

  add(unit: Unit): void {
    unit.slot = this.scene.view.claim(unit.id);
    this.units[unit.slot] = unit;
    this.size++;
    this.watchers.update(unit);
  }

  /** Its row stays in the view. */
  remove({ slot }: Unit): void {
    this.units[slot] = undefined;
    this.size--;
    this.wheel.cancel(slot);
    this.scene.view.followers.cancel(slot);
    this.watchers.remove(slot);
  }

  /** Call it before changing a unit. The unit then has a turn in this tick. */
  touch(unit: Unit): void {
    if (this.isTouched[unit.slot]) return;
    this.isTouched[unit.slot] = 1;
    const index = this.touched.push(unit) - 1;
    copies[index] = copyOf(unit, copies[index]);
  }

  /** How a unit in `touched` was before. It holds until the end of the step. */
  before(index: number): Unit {
    return copies[index];
  }

  endTick(): void {
    if (this.touched.length === 0) return;
    for (const { slot } of this.touched) this.isTouched[slot] = 0;
    this.touched = [];
    copies.length = Math.min(copies.length, MAX_SPARE_COPIES);
  }

  /** Touches the units whose timers are due, and those that have something to look at. */
  touchDue(): void {
    const { tick, view } = this.scene;
    // Most whose target has turned need only another lull. The others come due at once.
    for (let slot = view.followers.take(); slot !== NONE; slot = view.followers.take()) {
      const unit = this.units[slot];
      if (unit && !this.isTouched[slot]) this.schedule(unit, tick);
    }
    for (const slot of this.wheel.take(tick)) {
      const unit = this.units[slot];
      if (unit) this.touch(unit);
    }
    this.watchers.find(this.units, (unit) => {
      this.touch(unit);
      unit.thinkTick = tick;
    });
  }

  /** `fromTick` is the first in which it could have a turn. */
  schedule(unit: Unit, fromTick: number): void {
    const { scene } = this;
    const target = soleConcern(scene, unit, fromTick);
    if (target === NONE) scene.view.followers.cancel(unit.slot);
    else scene.view.followers.follow(unit.slot, target);
    const thinkTick = target === NONE ? unit.thinkTick : lullEnd(scene, unit, target, fromTick);
    const tick = sooner(nextTurn(scene, unit, thinkTick), this.border.nextTick(unit));
    if (tick === 0) this.wheel.cancel(unit.slot);
    else this.wheel.set(unit.slot, tick);
    this.watchers.update(unit);
  }
}
