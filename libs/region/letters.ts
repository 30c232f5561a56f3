import { type Codec, id, json, list, record, whole } from "../protocol/codec.ts";
import type { Answer } from "../protocol/commands.ts";
import type { Effect } from "../sim/effects.ts";
import type { Order, Unit } from "../sim/unit/unit.ts";
import type { World } from "../sim/world.ts";

/** Tells a registrar where a unit will be. */
export interface Move {
  readonly unit: number;
  /** `NOWHERE` if it was removed. */
  readonly region: number;
  readonly hops: number;
}

/** The number of a registrar, which never holds a unit. */
export const NOWHERE = 0;

export interface Answered {
  readonly key: string;
  readonly answer: Answer;
}

/** What a parcel holds. A unit that is mailed to a registrar is one that waits to be born. */
export interface Letters {
  readonly units: Unit[];
  readonly moves: Move[];
  readonly effects: Effect[];
  readonly orders: Order[];
  readonly answers: Answered[];
}

export function noLetters(): Letters {
  return { units: [], moves: [], effects: [], orders: [], answers: [] };
}

function jsonList<Item>(): Codec<Item[]> {
  const items = json<Item[]>();
  return {
    write(out, value) {
      out.byte(value.length > 0 ? 1 : 0);
      if (value.length > 0) items.write(out, value);
    },
    read: (from) => (from.byte() === 0 ? [] : items.read(from)),
  };
}

const codecs = new WeakMap<World, Codec<Letters>>();

/** One for each world, as each codec is compiled afresh. */
export function lettersCodec(world: World): Codec<Letters> {
  const codec =
    codecs.get(world) ??
    record<Letters>({
      units: list(world.units),
      moves: list(record<Move>({ unit: id, region: whole, hops: whole })),
      effects: jsonList(),
      orders: jsonList(),
      answers: jsonList(),
    });
  codecs.set(world, codec);
  return codec;
}
