import fc from "fast-check";
import { expect, test } from "vitest";
import { touches } from "../../libs/protocol/box.ts";
import { DecodeError } from "../../libs/protocol/bytes.ts";
import * as codecs from "../../libs/protocol/codec.ts";
import { BlockWriter, blockOf, blocksAround, FrameCursor, readBlocks } from "../../libs/protocol/frame.ts";
import { blankSeen } from "../../libs/protocol/seen.ts";

const { decode, encode, list, record, usually, word } = codecs;
const SEEDED = { seed: 1, numRuns: 200 };
const int = (min: number, max: number) => fc.integer({ min, max });
const plain = { noNullPrototype: true };
const nearPowers = fc.tuple(int(1, 51), int(-1, 1)).map(([bits, offset]) => 2 ** bits + offset);
// A lone wide character at the end of long ASCII is the case that only just does not fit.
const text = fc.oneof(
  fc.string({ unit: "grapheme", maxLength: 80, size: "max" }),
  fc.tuple(int(0, 1500), fc.constantFrom("", "é", "🐺")).map(([length, end]) => "a".repeat(length) + end),
);

const sample = record({
  whole: codecs.whole,
  signed: codecs.signed,
  number: codecs.number,
  id: codecs.id,
  flag: codecs.flag,
  texts: list(usually(null, codecs.text)),
  word: word(["idle", "dead"]),
});
const samples = fc.record(
  {
    whole: fc.oneof(nearPowers, fc.maxSafeNat()),
    signed: fc.tuple(nearPowers, fc.constantFrom(1, -1)).map(([size, sign]) => size * sign),
    number: fc.oneof(
      nearPowers,
      fc.double({ noNaN: true }).filter((value) => !Object.is(value, -0)),
    ),
    id: nearPowers,
    flag: fc.boolean(),
    texts: fc.array(fc.option(text), { maxLength: 3 }),
    word: fc.constantFrom("idle", "dead", "dancing"),
  },
  plain,
);

test("every kind of value comes back exactly", () => {
  const property = fc.property(samples, (value) => {
    expect(decode(sample, encode(sample, value))).toEqual(value);
  });
  fc.assert(property, SEEDED);
});

test("bytes that are cut short are refused", () => {
  const property = fc.property(samples, fc.nat(), (value, cut) => {
    const bytes = encode(sample, value);
    expect(() => decode(sample, bytes.subarray(0, cut % bytes.length))).toThrow(DecodeError);
  });
  fc.assert(property, SEEDED);
});

test.each([
  ["an endless number", codecs.whole, Array(12).fill(255)],
  ["an unknown word", word(["idle"]), [2]],
  ["text that is not JSON", codecs.json(), [1, 123]],
])("%s is refused", (_, codec, bytes) => {
  expect(() => decode(codec, Uint8Array.from(bytes))).toThrow(DecodeError);
});

test("a frame gives back its entries, and all that touch a box from the blocks around it", () => {
  const entry = fc
    .record({
      id: nearPowers,
      fromX: int(-128, 100_000),
      fromY: int(-128, 100_000),
      startMs: nearPowers,
      health: fc.constantFrom(0, 12.5, 100),
      target: fc.constantFrom(0, 2 ** 51),
      state: fc.constantFrom("idle", "dancing"),
      name: fc.option(text),
    })
    .chain((fields) =>
      fc.tuple(int(-4096, 4096), int(-4096, 4096)).map(([dx, dy]) => {
        return { ...blankSeen(), ...fields, maxHealth: 100, toX: fields.fromX + dx, toY: fields.fromY + dy };
      }),
    );
  const property = fc.property(
    fc.array(entry, { maxLength: 40, size: "max" }),
    int(0, 300),
    int(0, 300),
    (entries, left, top) => {
      const writer = new BlockWriter();
      for (const seen of entries.sort((a, b) => blockOf(a) - blockOf(b))) writer.add(seen);
      const blocks = writer.take();
      const read = (within) => {
        const found = [];
        readBlocks(blocks, within, (seen) => found.push({ ...seen }));
        return found;
      };
      const box = { left, top, right: left + 64, bottom: top + 64 };
      const touchesBox = (seen) => touches(box, seen);
      expect(read(null)).toEqual(entries);
      expect(read(blocksAround(box)).filter(touchesBox)).toEqual(entries.filter(touchesBox));
    },
  );
  fc.assert(property, SEEDED);
});

test("a replica applies frames in order, and after a gap or a new owner only from a full one", () => {
  const cursor = new FrameCursor();
  const transcript = [
    ["a change before any full frame", 1, 1, false, false],
    ["a full frame", 1, 1, true, true],
    ["the next change", 1, 2, false, true],
    ["the same again", 1, 2, false, false],
    ["one after a gap", 1, 4, false, false],
    ["the next after that", 1, 5, false, false],
    ["a full frame again", 1, 5, true, true],
    ["a new owner's change", 2, 1, false, false],
    ["the old owner's full frame", 1, 9, true, false],
    ["the new owner's full frame", 2, 1, true, true],
  ];
  for (const [what, epoch, sequence, full, isApplied] of transcript) {
    expect(cursor.accept({ epoch, sequence, full }), what).toBe(isApplied);
  }
});
