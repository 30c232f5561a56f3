import { builtInBrains } from "../../../libs/brains/index.ts";
import { MAX_SPEED } from "../../../libs/protocol/segment.ts";
import { Dice } from "../../support/dice.ts";
import { type Ground, randomGround } from "./ground.ts";
import { randomScript } from "./script.ts";

const RUN_MS = 12_000;
const FACTIONS = ["monsters", "monsters", "town", "beasts"];
const TYPES = [...builtInBrains.map(({ name }) => name), "sentry", "warlock"];

/** A scenario that is crowded, quick and deadly, so that much happens in it. */
export function randomWorld(seed: number) {
  const dice = new Dice(seed);
  const grounds = ["upper", "lower"].slice(0, dice.between(1, 2)).map((name) => randomGround(dice, name));
  const sight = dice.pick([3, 4, 6, 9, 12, 32]);
  const zones = grounds.map((ground) => randomZone(dice, ground, grounds, sight));
  const names = (list: "spawns" | "players") => zones.flatMap((zone) => zone[list].map(({ name }) => name));
  const cast = { npcs: names("spawns"), players: names("players"), types: TYPES };
  const scenario = {
    seed,
    factions: { town: { hostile: ["monsters"], friendly: ["players"] }, beasts: {} },
    npcs: Object.fromEntries(TYPES.map((brain) => [brain, randomType(dice, brain, sight)])),
    zones: Object.fromEntries(grounds.map(({ name }, index) => [name, zones[index]])),
    script: randomScript(dice, grounds, cast, RUN_MS),
    run: `${RUN_MS}ms`,
  };
  return { text: JSON.stringify(scenario), grounds, declared: [...cast.npcs, ...cast.players] };
}

function randomFighter(dice: Dice, sight: number) {
  return {
    health: dice.pick([15, 40, 100]),
    regen: dice.pick([0, 0, 7]),
    speed: dice.pick([0, 2, 3, 4, 7.3, 15, MAX_SPEED]),
    damage: dice.pick([5, [1, 12], 20]),
    weaponRange: Math.min(dice.pick([1, 1.5, 1.5, 5, 12]), sight),
    attackDelay: dice.pick(["50ms", "330ms", "1s"]),
    respawn: dice.pick(["0s", "400ms", "2s"]),
    data: { armour: dice.between(0, 3) },
  };
}

function randomType(dice: Dice, brain: string, sight: number) {
  return {
    brain,
    ...randomFighter(dice, sight),
    aggroRange: dice.between(2, Math.min(sight, 12)),
    assistRange: dice.pick([0, 3, sight]),
    leashRange: dice.pick([4, 10, 40]),
    leashTimer: dice.pick(["0s", "1s"]),
    fleeBelow: dice.pick([0, "50%"]),
    respawnGrace: dice.pick(["0s", "500ms"]),
    lifetime: dice.pick(["3s", "never"]),
    pathfinding: dice.chance(0.5),
  };
}

function randomZone(dice: Dice, ground: Ground, grounds: Ground[], sight: number) {
  const types = [...TYPES, "guard", "sentry", "sentry"].filter(() => dice.chance(0.8));
  const spawns = ["guard", ...types].map((npc, index) => {
    const at = ground.place();
    const stops = [ground.place(), ground.place()].filter((to) => ground.terrain.connects(...at, ...to));
    const patrol = [at, ...stops.map((to) => ({ at: to, wait: dice.pick(["0s", "300ms"]) }))];
    const follows = index > 0 ? { follows: `${ground.name}-0` } : {};
    const habit = dice.pick([{}, { patrol }, { wander: dice.between(2, 9) }, follows]);
    return { name: `${ground.name}-${index}`, npc, at, faction: dice.pick(FACTIONS), ...habit };
  });
  const players = Array.from({ length: dice.between(1, 3) }, (_, index) => ({
    name: `${ground.name}-player-${index}`,
    at: ground.place(),
    ...randomFighter(dice, sight),
    health: dice.pick([40, 2000]),
  }));
  const portals = Array.from({ length: dice.between(0, 3) }, () => {
    const { name, place } = dice.pick(grounds);
    return { at: ground.place(), zone: name, to: place() };
  });
  const scouts = Array.from({ length: 2 }, (_, index) => ({
    name: `${ground.name}-scout-${index}`,
    npc: "warlock",
    at: ground.place(),
    wander: 60,
    walkSpeed: MAX_SPEED,
    attackable: false,
    settings: { scouts: true },
  }));
  const options = { sight, alwaysAwake: dice.chance(0.5), pvp: dice.chance(0.5) };
  return { map: ground.map, ...options, spawns: [...spawns, ...scouts], players, portals };
}
