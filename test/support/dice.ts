import { randomOf } from "../../libs/protocol/ids.ts";

/** Seeded chance. */
export class Dice {
  private readonly seed: number;
  private draws = 0;

  constructor(seed: number) {
    this.seed = seed;
  }

  fraction(): number {
    return randomOf(this.seed, 0, 0, this.draws++);
  }

  chance(share: number): boolean {
    return share > 0 && this.fraction() < share;
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }
}
