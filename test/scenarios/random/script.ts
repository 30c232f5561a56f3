import type { Dice } from "../../support/dice.ts";
import type { Ground } from "./ground.ts";

const BURSTS = 60;
const PETS = ["pet-0", "pet-1", "pet-2", "pet-3"];
const GUESTS = ["guest-0", "guest-1"];
const STANCES = ["aggressive", "defensive", "passive"];

interface Cast {
  npcs: string[];
  players: string[];
  types: string[];
}

/** Bursts of commands to one unit, a tick or so apart, so that they meet it in every step of a transit. */
export function randomScript(dice: Dice, grounds: Ground[], cast: Cast, runMs: number) {
  const anyone = () => dice.pick(dice.pick([cast.npcs, cast.npcs, cast.players, cast.players, PETS, GUESTS]));
  return Array.from({ length: BURSTS }).flatMap(() => {
    const [unit, startMs] = [anyone(), 50 * dice.between(0, runMs / 50 - 10)];
    const home = grounds.find(({ name }) => unit.startsWith(name)) ?? grounds[0];
    return Array.from({ length: dice.between(1, 6) }, () => ({
      time: `${startMs + 50 * dice.between(0, 5)}ms`,
      ...dice.pick(commandsFor(dice, unit, anyone(), dice.chance(0.8) ? home : dice.pick(grounds), cast)),
    }));
  });
}

/** Those that set things going are listed twice. */
function commandsFor(dice: Dice, unit: string, other: string, ground: Ground, { types }: Cast) {
  const [zone, to] = [ground.name, ground.place()];
  const pet = dice.pick(["summon-melee", "summon-ranged", dice.pick(types)]);
  const lively = [
    { do: "move", unit, to },
    { do: "steer", unit, heading: [dice.between(-3, 3), dice.pick([-2, -1, 1, 2])] },
    { do: "teleport", unit, to, zone },
    { do: "attack", unit, target: other },
    { do: "damage", unit, amount: dice.pick([1, 10, 50]), by: other },
    { do: "summon", npc: pet, by: unit, name: dice.pick([...PETS, undefined]), stance: dice.pick(STANCES) },
  ];
  return [
    ...lively,
    ...lively,
    { do: "stop", unit },
    { do: "damage", unit, amount: 30 },
    { do: "heal", unit, amount: 15, by: other },
    { do: "taunt", unit, by: other },
    { do: "root", unit, for: dice.pick(["50ms", "700ms"]) },
    { do: "summon", npc: pet, by: unit, at: to },
    { do: "order", unit, order: dice.pick(["attack", "follow", "stay"]), target: other },
    { do: "signal", unit, name: dice.pick(["hello", "break"]), target: dice.pick([other, undefined]) },
    {
      do: "set",
      unit,
      ...dice.pick([{ health: 60 }, { speed: 9 }, { faction: "town" }, { data: { armour: 1 } }]),
    },
    { do: "spawn", npc: dice.pick(types), zone, at: to, name: dice.pick([...GUESTS, undefined]) },
    { do: "join", zone, at: to, name: dice.pick(GUESTS) },
    { do: "remove", unit: dice.pick([unit, ...PETS, ...GUESTS]) },
    { do: "revive", unit },
    { do: "reset", unit },
  ];
}
