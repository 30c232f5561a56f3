import { expect, test } from "vitest";
import { defineBrain, type Npc } from "../../libs/index.ts";
import { field } from "../support/worlds.ts";
import { trace } from "./trace.ts";

/** `bad` and `good` share a brain. A signal at 1 s makes `bad` do the deed, after much that must be undone. */
function runWith(deed: (npc: Npc) => unknown, more: object[] = []) {
  const brain = defineBrain({
    name: "fragile",
    memory: { count: 0 },
    think(npc) {
      if (npc.signals.length === 0) return void npc.moveTo({ x: 15, y: npc.home.y });
      npc.memory.count++;
      npc.enter("raging", "signalled");
      npc.emit("roar");
      npc.damageArea(npc, 10, 50);
      npc.spawnHelper("walker");
      return deed(npc) as undefined;
    },
  });
  const scenario = {
    map: field(16, 3),
    npcs: { walker: { brain: "fragile" } },
    spawns: [
      { name: "bad", npc: "walker", at: [0, 0] },
      { name: "good", npc: "walker", at: [0, 1] },
    ],
    players: [{ name: "p", at: [2, 2] }],
    script: [{ time: "1s", do: "signal", unit: "bad", name: "go" }, ...more],
    expect: [
      { time: "2s", unit: "bad", state: "parked", at: [3, 0], memory: { count: 0 } },
      { time: "6s", unit: "good", state: "idle", at: [15, 1] },
    ],
  };
  return trace(scenario, { brains: [brain] });
}

function raise(error: unknown): never {
  throw error;
}

const FAULTS: [string, (npc) => unknown, RegExp][] = [
  ["throws", () => raise(new Error("out of mana")), /^out of mana \(broken-brains\.test\.ts:\d+\)$/],
  ["throws what is no Error", () => raise(Object.create(null)), /no Error/],
  ["is async", () => Promise.reject(new Error("later")), /must not be async/],
  [
    "never stops calling itself",
    function again() {
      return again() + 1;
    },
    /call stack/,
  ],
  ["moves to NaN", (npc) => npc.moveTo({ x: Number.NaN, y: 0 }), /a place needs/],
  ["moves to a pair", (npc) => npc.moveTo([1, 2]), /a place needs/],
  ["moves backwards", (npc) => npc.moveTo(npc.home, -1), /a speed must/],
  ["flees from nothing", (npc) => npc.flee(null), /a place needs/],
  ["steps on no heading", (npc) => npc.step("up"), /a heading is one of/],
  ["looks in a box of NaN", (npc) => npc.all({ box: Number.NaN }), /a box must/],
  ["looks for an unknown kind", (npc) => npc.nearest({ is: "foe" }), /enemy, ally or player/],
  ["misspells a query", (npc) => npc.nearest({ radius: 3 }), /and no radius \(broken-brains/],
  ["remembers Infinity", (npc) => Object.assign(npc.memory, { best: Infinity }), /but best is Infinity/],
  ["remembers a Set", (npc) => Object.assign(npc.memory, { a: [{ seen: new Set() }] }), /but seen is a Set/],
  ["shows a function", (npc) => npc.show({ next: raise }), /but next is a function/],
  ["strikes nobody", (npc) => npc.strike(null), /a unit was expected/],
  ["heals without end", (npc) => npc.heal(npc, Infinity), /an amount must/],
  ["waits for NaN", (npc) => npc.wait(Number.NaN), /a duration must/],
  ["plays dead", (npc) => npc.enter("dead", "why not"), /cannot enter/],
  ["spawns an unknown type", (npc) => npc.spawnHelper("dragon"), /no NPC type "dragon"/],
  ["writes to its fields", (npc) => Object.assign(npc.fields.data, { level: 9 }), /not extensible/],
  ["remembers too much", (npc) => Object.assign(npc.memory, { all: "x".repeat(20_000) }), /its memory takes/],
  ["remembers a cycle", (npc) => Object.assign(npc.memory, { self: npc.memory }), /circular/],
  ["shows too much", (npc) => npc.show("x".repeat(2000)), /what it shows takes/],
  ["floods the feed", (npc) => Array.from({ length: 99 }, () => npc.emit("again")), /at most 16 events/],
  ["floods the mail", (npc) => Array.from({ length: 9999 }, () => npc.heal(npc)), /too much in one think/],
];

test.each(FAULTS)(
  "a brain that %s loses that think, and parks only its own unit",
  async (_, deed, message) => {
    const { events } = await runWith(deed);
    expect(events.filter(({ type }) => type !== "handoff")).toMatchObject([
      { type: "error", unit: "bad", brain: "fragile", message: expect.stringMatching(message) },
      { type: "state", unit: "bad", from: "idle", to: "parked" },
    ]);
  },
);

test("a parked unit thinks again once it is reset", async () => {
  const { track } = await runWith(() => raise(new Error("once")), [{ time: "2s", do: "reset", unit: "bad" }]);
  expect(track("bad").at(-1)).toMatchObject({ state: "idle", x: expect.toSatisfy((x) => x > 6) });
});

test("a handle that is kept is of no use after its think", async () => {
  let kept: Npc | undefined;
  await runWith((npc) => {
    kept = npc;
    raise(new Error("kept"));
  });
  expect(() => kept?.moveTo({ x: 9, y: 0 })).toThrow();
});

const HOOK_FAULTS: [string, (strike) => unknown, RegExp][] = [
  [
    "throws",
    () => raise(new Error("no such level")),
    /^resolveHit: no such level \(broken-brains\.test\.ts:\d+\)$/,
  ],
  ["is async", () => Promise.reject(new Error("later")), /must not be async/],
  ["returns nothing", () => undefined, /its amount must/],
  ["returns Infinity", () => ({ amount: Infinity }), /its amount must/],
  ["writes to the striker's data", ({ source }) => Object.assign(source.data, { a: 1 }), /not extensible/],
];

test.each(HOOK_FAULTS)(
  "a resolveHit that %s loses that hit, and parks the striker",
  async (_, deed, message) => {
    const { events, track } = await trace(
      {
        map: field(16, 3),
        npcs: { wolf: {}, cursed: {} },
        spawns: [
          { name: "good", npc: "wolf", at: [7, 0] },
          { name: "bad", npc: "cursed", at: [7, 2] },
        ],
        players: [{ name: "p", at: [8, 1] }],
        run: "3s",
      },
      { resolveHit: (strike) => (strike.source.npc === "cursed" ? (deed(strike) as number) : strike.amount) },
    );
    expect(events.filter(({ type }) => type === "error")).toMatchObject([
      { unit: "bad", brain: "guard", message: expect.stringMatching(message) },
    ]);
    expect(["good", "bad"].map((name) => track(name).at(-1)?.state)).toEqual(["attacking", "parked"]);
    expect(track("p").at(-1)?.health).toBe(85);
  },
);
