import fc from "fast-check";
import { expect, test } from "vitest";
import { cut, Joiner } from "../../libs/backend/nats/chunks.ts";
import { MAX_MESSAGE_BYTES } from "../../libs/ports/bus.ts";

const messages = [1, 2].map((first) => Uint8Array.from({ length: 10 }, (_, index) => first + 2 * index));
const [ones, twos] = messages.map((message, id) => [...cut(message, `${id}`, 4)]);
const join = (chunks, joiner = new Joiner()) => chunks.flatMap((chunk) => joiner.add(chunk) ?? []);

test("the chunks of two senders may come in turns", () => {
  expect(join(ones.flatMap((chunk, index) => [chunk, twos[index]]))).toEqual(messages);
});

test("lost, repeated and late chunks never make a message that was not sent", () => {
  const arrivals = fc.array(fc.constantFrom(...ones, ...twos), { maxLength: 60, size: "max" });
  const property = fc.property(arrivals, (chunks) => {
    for (const message of join(chunks)) expect(messages).toContainEqual(message);
  });
  fc.assert(property, { seed: 1 });
});

test("the oldest unfinished message makes room for new ones", () => {
  const large = ["a", "b"].map((id) => ({ label: `${id} 0 ${MAX_MESSAGE_BYTES}`, bytes: new Uint8Array(1) }));
  expect(join([ones[0], ...large, ...ones.slice(1), ...twos])).toEqual([messages[1]]);
});
