import { expect, test } from "vitest";
import { loadWorldText } from "../../libs/load/index.ts";
import { Reader, Writer } from "../../libs/protocol/bytes.ts";
import { declaredUnits } from "../../libs/region/founding.ts";
import { addDecision, decisionsOf } from "../../libs/sim/unit/decisions.ts";
import { copyOf, setCombat } from "../../libs/sim/unit/parts.ts";
import { World } from "../../libs/sim/world.ts";

test("a unit that is stored change by change comes back the same after each", async () => {
  const { content } = await loadWorldText(
    '{ map: "....", npcs: { wolf: {} }, spawns: [{ npc: wolf, at: [1, 0] }] }',
  );
  const world = new World(content);
  const [unit] = declaredUnits(world, world.zone("main"));
  const decide = (ms: number) =>
    addDecision(unit, { ms, state: "idle", reason: "hit", detail: `by é\t${ms}\n` });
  const changes = [
    () => decide(0),
    () => Object.assign(unit, { walk: unit.spawn.stroll }),
    () =>
      Object.assign(unit, {
        walk: { route: [2.5, 0], speed: 1.1, purpose: "flee", aim: [-0.6, Math.SQRT1_2] },
      }),
    () => setCombat(unit, { anchor: [1.25, -0.25], target: 2 ** 51 }),
    () => [1, 2].forEach(decide),
    ...[3, 4, 5, 6, 7].map((ms) => () => decide(ms)),
  ];
  const loaded = new Map();
  const store = (before?) => {
    const out = new Writer();
    world.units.write(out, unit, before);
    loaded.set(unit.id, world.units.read(new Reader(out.take()), loaded));
    expect(loaded.get(unit.id)).toEqual(unit);
  };
  store();
  for (const change of changes) {
    const before = copyOf(unit);
    change();
    store(before);
  }
  store();
  expect(decisionsOf(unit).map(({ detail }) => detail)).toEqual(
    [2, 3, 4, 5, 6, 7].map((ms) => `by é ${ms} `),
  );
});
