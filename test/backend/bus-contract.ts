import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { MAX_MESSAGE_BYTES } from "../../libs/ports/bus.ts";
import { bytes, listen, reaches } from "./fixtures.ts";

/** `open` gives the buses of two processes of a new world. */
export function busContract(open) {
  test("a message reaches every listener, its sender too, but later", async () => {
    const [one, two] = await open();
    const heard = [listen(one, "a.b"), listen(two, "a.b"), listen(two, "a.b")];
    await reaches(one, two);
    one.publish("a.b", bytes(1, 2, 3).subarray(1));
    one.publish("a.b", bytes());
    expect(heard.flat()).toEqual([]);
    await Promise.all([reaches(one), reaches(one, two)]);
    for (const messages of heard) expect(messages).toEqual([bytes(2, 3), bytes()]);
  });

  test("a subscription ends alone, and can be made again", async () => {
    const [bus] = await open();
    const heard = [];
    const [endFirst, endSecond] = ["first", "second"].map((name) =>
      bus.subscribe("s", () => heard.push(name)),
    );
    endFirst();
    bus.publish("s", bytes(1));
    await reaches(bus);
    endSecond();
    const again = listen(bus, "s");
    endSecond();
    bus.publish("s", bytes(2));
    await reaches(bus);
    expect([heard, again]).toEqual([["second"], [bytes(2)]]);
  });

  test("a subject is only text", async () => {
    const [bus] = await open();
    const subjects = ["a.b", "a.*", "a.>", ">", "a b", "a\r\nb", "a.b\n", "a..b", "", "森", "x".repeat(5000)];
    const heard = subjects.map((subject) => listen(bus, subject));
    for (const [index, subject] of subjects.entries()) bus.publish(subject, bytes(index));
    await reaches(bus);
    expect(heard).toEqual(subjects.map((_, index) => [bytes(index)]));
  });

  test("large messages arrive whole and in order, and one past the limit is dropped", async () => {
    const [one, two] = await open();
    const heard = listen(two, "large");
    await reaches(one, two);
    const sent = [2 ** 20, 2 ** 20 + 1, 10, 5_000_000].map((length) => randomBytes(length));
    one.publish("large", new Uint8Array(MAX_MESSAGE_BYTES + 1));
    for (const message of sent) one.publish("large", message);
    await reaches(one, two);
    expect(heard.map((message, index) => Buffer.compare(message, sent[index]))).toEqual([0, 0, 0, 0]);
  });
}
