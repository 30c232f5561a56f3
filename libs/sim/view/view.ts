import type { Box } from "../../protocol/box.ts";
import { GONE, type Seen } from "../../protocol/seen.ts";
import { Followers } from "./followers.ts";
import { Grid } from "./grid.ts";
import { NONE } from "./lists.ts";
import { Rows } from "./rows.ts";
import { Slots } from "./slots.ts";

/** What units can see of each other: the public fields of own units and ghosts, as of the last tick. */
export class View {
  readonly slots = new Slots();
  readonly rows = new Rows();
  readonly followers = new Followers();
  readonly grid: Grid;

  constructor(area: Box, tick: number) {
    this.grid = new Grid(this.rows, area, tick);
    this.slots.onGrow((slots) => {
      this.rows.reserve(slots);
      this.grid.reserve(slots);
      this.followers.reserve(slots);
    });
  }

  /** The unit's slot. If it is new, nobody sees the unit until it is shown. */
  claim(id: number): number {
    const known = this.slots.find(id);
    if (known !== NONE) return known;
    const slot = this.slots.claim(id);
    this.rows.clear(slot);
    return slot;
  }

  /** Says whether anything changed. */
  show(slot: number, seen: Readonly<Seen>): boolean {
    const change = this.rows.write(slot, seen);
    if (change !== "major") return change === "minor";
    this.followers.stir(slot);
    if (seen.flags & GONE) this.grid.remove(slot);
    else this.grid.file(slot);
    return true;
  }

  remove(slot: number): void {
    this.followers.stir(slot);
    this.grid.remove(slot);
    this.rows.clear(slot);
    this.slots.release(slot);
  }
}
