import type { Cell, Lens } from "./cell.ts";
import type { Grid } from "./grid.ts";
import type { Audience, Watcher } from "./replica.ts";

/** It meets no cell. */
const SHUT: Lens = { x: Number.NEGATIVE_INFINITY, y: 0, radius: 0, worldMs: 0, aheadMs: 0 };

/**
 * Which units one client knows. The mirror judges each entry by the lens as it comes. Walkers send none
 * until they turn, so the lens is also replaced from time to time, in a sweep.
 */
export class Viewer implements Watcher {
  lens = SHUT;
  knew = false;
  readonly audience: Audience;
  #cells: Cell[] = [];

  constructor(audience: Audience) {
    this.audience = audience;
  }

  /** Tells the audience how the picture through a new lens differs. */
  sweep(grid: Grid, lens: Lens): void {
    for (const cell of this.#cells) {
      if (cell.meets(lens)) continue;
      this.#compare(cell, this.lens, null);
      this.#unwatch(cell);
    }
    this.#cells = grid.cellsMeeting(lens);
    for (const cell of this.#cells) {
      const isNew = !cell.meets(this.lens);
      if (isNew) cell.watchers.push(this);
      this.#compare(cell, isNew ? null : this.lens, lens);
    }
    this.lens = lens;
  }

  /** Forgets everything without a word: a snapshot will follow, or nothing. */
  blind(): void {
    for (const cell of this.#cells.splice(0)) this.#unwatch(cell);
    this.lens = SHUT;
  }

  #compare(cell: Cell, before: Lens | null, after: Lens | null): void {
    const { units } = cell;
    for (let index = 0; index < units.length; index++) {
      const wasShown = before !== null && cell.shows(index, before);
      const isShown = after !== null && cell.shows(index, after);
      if (isShown === wasShown) continue;
      if (isShown) this.audience.enter(units[index]);
      else this.audience.leave(units[index], "far");
    }
  }

  #unwatch({ watchers }: Cell): void {
    watchers[watchers.indexOf(this)] = watchers[watchers.length - 1];
    watchers.pop();
  }
}
