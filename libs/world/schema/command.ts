import { z } from "zod";
import { MAX_COMMAND_UNITS } from "../limits.ts";
import { health, npcSpawn, playerSpawn, speed } from "./spawn.ts";
import { duration, json, jsonObject, label, name, pair, points, ref } from "./values.ts";

const unit = ref.describe("Give a unit's name or id.");
const to = pair.describe("Give a place as `[x, y]`.");
const stance = z.enum(["aggressive", "defensive", "passive"]).optional();
const amount = points.describe("Give a number of health points.");
const arrival = {
  zone: label.optional().describe("Default: the zone that was addressed."),
  count: z.int().min(1).max(MAX_COMMAND_UNITS).optional().describe("How many. Default: 1."),
};

function command<const Verb extends string, Shape extends z.ZodRawShape>(
  verb: Verb,
  description: string,
  shape: Shape,
): z.ZodObject<{ do: z.ZodLiteral<Verb> } & Shape, z.core.$strict> {
  return z.strictObject({ do: z.literal(verb), ...shape }).describe(description) as ReturnType<
    typeof command<Verb, Shape>
  >;
}

/** The commands that scripts, the HTTP API and the WebSocket share, as users write them. */
export const commandSchema = z.discriminatedUnion("do", [
  command("move", "Walk there by a route.", { unit, to }),
  command("teleport", "Jump there, in this zone or another.", { unit, to, zone: label.optional() }),
  command("steer", "Walk on a heading until told otherwise.", {
    unit,
    heading: pair.describe("Give a direction as `[dx, dy]`."),
  }),
  command("stop", "Stop walking.", { unit }),
  command("attack", "Strike once, by the rules.", { unit, target: unit }),
  command("damage", "Take health away, at any range.", { unit, amount, by: unit.optional() }),
  command("heal", "Give health back, at any range.", { unit, amount, by: unit.optional() }),
  command("taunt", "Make an NPC attack `by`.", { unit, by: unit }),
  command("root", "Keep a unit from moving.", {
    unit,
    for: duration.describe("Give a duration, such as `2s`."),
  }),
  command("summon", "Make a summon that `by` owns.", {
    npc: npcSpawn.shape.npc,
    by: unit,
    name: name.optional(),
    at: pair.optional(),
    stance,
  }),
  command("order", "Direct a summon, or all of an owner's summons.", {
    unit,
    order: z.enum(["attack", "follow", "stay"]).optional(),
    target: unit.optional(),
    stance,
  }),
  command("signal", "Send a signal to the brain of `unit`, or from `unit` to that of `target`.", {
    unit,
    name: name.describe("Give the signal a name."),
    data: json.optional(),
    target: unit.optional(),
  }),
  command("set", "Change a unit.", {
    unit,
    health: health.optional(),
    speed: speed.optional(),
    faction: label.optional(),
    data: jsonObject.optional(),
  }),
  command("spawn", "Add NPCs.", { ...npcSpawn.shape, ...arrival }),
  command("join", "Add players.", { ...playerSpawn.shape, ...arrival }),
  command("remove", "Take a unit out of the world.", { unit }),
  command("revive", "Bring a dead unit back.", { unit }),
  command("reset", "Send an NPC home.", { unit }),
]);
