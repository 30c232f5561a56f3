import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadWorld } from "../../libs/load/index.ts";
import { atlasOf } from "../../libs/sim/layout.ts";
import { startWorld } from "../support/cluster.ts";
import { hasRealMaps, REAL_MAPS } from "../support/needs.ts";
import { eventually } from "../support/processes.ts";
import { hasServers } from "../support/servers.ts";
import { worldFile } from "../support/worlds.ts";

const MONSTERS = 316;
const LEASH = 16;
const WORLD = `
map: ${JSON.stringify(join(REAL_MAPS, "tiled-games/tmw/maps/012-3.tmx"))}
walls: [{ layer: Collision, except: first }]
mapSpawns: [{ objects: spawn, npc: monster, from: { npc: monster_id, count: max_beings } }]
region: 64
npcs:
  monster: { aggroRange: 0, leashRange: ${LEASH} }
`;

async function start() {
  const file = worldFile(WORLD);
  const { shards, gateways } = await startWorld([file], { shards: 2 });
  const get = (path) => gateways[0].api.request(`/v1/zones${path}`);
  const command = (body) => gateways[0].api.command("main", body);
  const owners = async () => (await get("")).zones[0].regions.map(({ owner }) => owner);
  const census = async () => (await get("/main/units?limit=10000")).units;
  return { file, shards, get, command, owners, census };
}

/** A monster, and a place past its leash whose route runs well into another process's regions first. */
async function findLure(file, monsters, owners) {
  const { content } = await loadWorld(file);
  const { terrain } = content.zones[0];
  const [layout] = atlasOf(content).zones;
  const ownerAt = (x, y) => owners[layout.regionAt(x, y) - layout.first];
  const isDeepIn = (x, y, owner) =>
    [-4, 4].every((dx) => [-4, 4].every((dy) => ownerAt(x + dx, y + dy) === owner));
  for (const monster of monsters) {
    const other = owners.find((owner) => owner !== ownerAt(monster.x, monster.y));
    for (let turn = 0; turn < 2 * Math.PI; turn += 0.1) {
      const at = (tiles) =>
        [monster.x + tiles * Math.cos(turn), monster.y + tiles * Math.sin(turn)].map(Math.round);
      const to = at(LEASH + 4);
      if (isDeepIn(...at(LEASH - 4), other) && terrain.canWalk(monster.x, monster.y, ...to))
        return { monster, to, other };
    }
  }
  throw new Error("no monster stands near a border between the two shards");
}

describe.runIf(hasRealMaps() && (await hasServers()))("a real game's map on two shard processes", () => {
  test("a monster chases a player into the other process, leashes, and walks back healed", async () => {
    const { file, get, command, owners, census } = await start();
    const plan = await owners();
    const { monster, to, other } = await findLure(file, await census(), plan);
    const look = async () => {
      const unit = await get(`/main/units/${monster.id}`);
      return { ...unit, owner: (await owners())[unit.region] };
    };
    await command({ do: "join", name: "ada", at: [monster.x, monster.y], health: 10_000, speed: 2 });
    await eventually(() => get("/main/units/ada"));
    await command({ do: "damage", unit: monster.id, amount: 30, by: "ada" });
    await command({ do: "move", unit: "ada", to });
    await eventually(async () =>
      expect(await look()).toMatchObject({ owner: other, state: "attacking", target: "ada", health: 70 }),
    );
    await eventually(async () => expect(await look()).toMatchObject({ state: "idle" }), 30_000);
    const home = await look();
    expect(home).toMatchObject({ x: monster.x, y: monster.y, region: monster.region, health: 100 });
    expect(home.decisions.map(({ reason }) => reason)).toEqual(["hit", "leashed", "home"]);
  });

  test.each([0, 1])(
    "after kill -9 of shard %i, each monster is there once, with its wounds",
    async (victim) => {
      const { shards, command, owners, census } = await start();
      const monsters = await census();
      expect(monsters).toHaveLength(MONSTERS);
      const wounds = monsters.map(({ id }, index) => ({ id, health: 99 - (index % 90) }));
      await Promise.all(
        wounds.map(({ id, health }) => command({ do: "damage", unit: id, amount: 100 - health })),
      );
      await shards[victim].process.stop("SIGKILL");
      const { shard: survivor } = await (await fetch(`${shards[1 - victim].url}/healthz`)).json();
      await eventually(async () => expect(new Set(await owners())).toEqual(new Set([survivor])));
      expect((await census()).map(({ id, health }) => ({ id, health }))).toEqual(wounds);
      await Promise.all(wounds.map(({ id }) => command({ do: "heal", unit: id, amount: 1 })));
      expect((await census()).map(({ health }) => health)).toEqual(wounds.map(({ health }) => health + 1));
    },
  );
});
