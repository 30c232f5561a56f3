import { randomOf } from "../../../libs/protocol/ids.ts";

/** The same seed always rolls the same. */
export function diceOf(seed: number) {
  let draw = 0;
  const next = () => randomOf(seed, 0, 0, draw++);
  const int = (min: number, max: number) => min + Math.floor(next() * (max - min + 1));
  return {
    int,
    chance: (odds: number) => next() < odds,
    pick: <Item>(items: readonly Item[]) => items[int(0, items.length - 1)],
  };
}

export type Dice = ReturnType<typeof diceOf>;
