import { expect, test } from "vitest";
import { systemClock } from "../../libs/backend/system-clock.ts";
import { VirtualClock } from "../../libs/backend/virtual-clock.ts";
import { sleep } from "../../libs/ports/clock.ts";

test("virtual timers fire by time and then by age, unless cancelled", async () => {
  const clock = new VirtualClock(100);
  const fired = [];
  const set = (name, delayMs) => clock.after(delayMs, () => fired.push(`${name}@${clock.nowMs()}`));
  set("late", 21);
  set("first", 10);
  set("cancelled", 10)();
  clock.after(10, () => set("nested", 0));
  set("overdue", -5);
  await clock.advance(20);
  expect(fired).toEqual(["overdue@100", "first@110", "nested@110"]);
  expect(clock.nowMs()).toBe(120);
});

test("promises settle between virtual instants", async () => {
  const clock = new VirtualClock();
  const woken = sleep(clock, 5)
    .then(() => sleep(clock, 5))
    .then(() => clock.nowMs());
  await clock.advance(50);
  expect(await woken).toBe(10);
});

test("a real timer is never early, however long", async () => {
  const fired = [];
  const cancel = systemClock.after(2 ** 32, () => fired.push("distant"));
  systemClock.after(1, () => fired.push("cancelled"))();
  const startMs = performance.now();
  await sleep(systemClock, 5.5);
  cancel();
  expect(performance.now() - startMs).toBeGreaterThanOrEqual(5.5);
  expect(fired).toEqual([]);
});
