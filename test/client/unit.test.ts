import { afterEach, expect, test, vi } from "vitest";
import { Unit } from "../../libs/client/unit.ts";
import { WorldClock } from "../../libs/client/world-clock.ts";

afterEach(() => vi.useRealTimers());

test("a unit drawn a little in the past is still on the walk that it was on then", () => {
  const unit = new Unit({ id: 1, name: null, from: [0, 0], to: [4, 0], startMs: 1000, durationMs: 1000 });
  unit.become({ id: 1, name: null, from: [2, 0], to: [2, 4], startMs: 1500, durationMs: 1000 });
  const places = [0, 1250, 1500, 2000, 9000].map((ms) => Object.values(unit.position(ms)).join());
  expect(places).toEqual(["0,0", "1,0", "2,0", "2,2", "2,4"]);
});

test("a unit that stands is at its place at any time", () => {
  const unit = new Unit({ id: 1, name: null, from: [3, 4], to: [3, 4], startMs: 1000, durationMs: 0 });
  for (const ms of [0, 1000, 2000]) expect(unit.position(ms)).toEqual({ x: 3, y: 4 });
});

test("world time runs smoothly through late messages, and follows a pause", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const clock = new WorldClock();
  for (let ms = 0; ms < 5000; ms += 50) {
    clock.observe(9000 + ms - (ms % 200 === 100 ? 120 : 0));
    expect(Math.abs(clock.nowMs() - 9000 - ms)).toBeLessThan(5);
    vi.advanceTimersByTime(50);
  }
  clock.observe(10_000);
  vi.advanceTimersByTime(1000);
  clock.observe(10_000);
  vi.advanceTimersByTime(700);
  expect(clock.nowMs()).toBe(10_000);
  clock.observe(10_050);
  vi.advanceTimersByTime(20);
  expect(clock.nowMs()).toBe(10_070);
});
