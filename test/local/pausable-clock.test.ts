import { expect, test } from "vitest";
import { VirtualClock } from "../../libs/backend/virtual-clock.ts";
import { PausableClock } from "../../libs/local/pausable-clock.ts";

function setUp() {
  const base = new VirtualClock(1000);
  const clock = new PausableClock(base);
  const fired: number[] = [];
  const note = (delayMs) => clock.after(delayMs, () => fired.push(clock.nowMs()));
  return { base, clock, fired, note };
}

test("a pause is left out of its time, and timers keep what they had left", async () => {
  const { base, clock, fired, note } = setUp();
  note(100);
  await base.advance(60);
  clock.pause();
  await base.advance(5000);
  expect([clock.nowMs(), clock.isPaused, fired]).toEqual([1060, true, []]);
  clock.resume();
  await base.advance(39);
  expect(fired).toEqual([]);
  await base.advance(1);
  expect([clock.isPaused, fired]).toEqual([false, [1100]]);
});

test("a timer without a delay fires while it stands", async () => {
  const { base, clock, fired, note } = setUp();
  clock.pause();
  note(0);
  note(1);
  await base.advance(100);
  expect(fired).toEqual([1000]);
});

test("a step fires what falls within it, even what is set on the way, and then stands", async () => {
  const { base, clock, fired, note } = setUp();
  clock.after(20, () => note(30));
  note(51);
  const seenAtEnd = clock.step(50).then(() => [...fired]);
  await base.advance(500);
  expect([await seenAtEnd, fired, clock.nowMs(), clock.isPaused]).toEqual([[1050], [1050], 1050, true]);
});

test("a cancelled timer stays cancelled through a pause", async () => {
  const { base, clock, fired, note } = setUp();
  const [before, during] = [note(10), note(10)];
  before();
  clock.pause();
  during();
  clock.resume();
  await base.advance(100);
  expect(fired).toEqual([]);
});
