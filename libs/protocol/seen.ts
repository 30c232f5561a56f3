import type { Reader, Writer } from "./bytes.ts";
import { word } from "./codec.ts";
import { NOBODY } from "./ids.ts";
import type { Segment } from "./segment.ts";

/** The states that the engine and the built-in brains use. A brain may add its own. */
export const STATES: readonly string[] = ["idle", "attacking", "fleeing", "returning", "dead", "parked"];
export const stateCodec = word(STATES);

export const PLAYER = 1;
export const UNATTACKABLE = 2;
/** A player, or a player's summon. */
export const PLAYER_SIDE = 4;
/** This region's last word on the unit: the next comes from `region`. */
export const LEAVING = 8;
/** It was removed, or it jumped. It is in no view. */
export const GONE = 16;
/** Set with `GONE`: it will appear again in two ticks, here or elsewhere. */
export const JUMPING = 32;

/** A unit's public fields: its entry in a frame and in a view. */
export interface Seen extends Segment {
  id: number;
  flags: number;
  /** Rises whenever the unit changes region or jumps. Of two copies, the higher count is the newer. */
  handoffs: number;
  /** Where to address the unit. It names the next region one tick before a handoff. */
  region: number;
  /** One more than the index of its type among the world's, or 0 for a player. */
  npc: number;
  faction: number;
  state: string;
  health: number;
  maxHealth: number;
  target: number;
  owner: number;
  name: string | null;
  /** What its brain shows to clients, as JSON. */
  shown: string | null;
}

export function blankSeen(): Seen {
  return {
    id: NOBODY,
    flags: 0,
    handoffs: 0,
    region: 0,
    fromX: 0,
    fromY: 0,
    toX: 0,
    toY: 0,
    startMs: 0,
    durationMs: 0,
    npc: 0,
    faction: 0,
    state: "idle",
    health: 0,
    maxHealth: 0,
    target: NOBODY,
    owner: NOBODY,
    name: null,
    shown: null,
  };
}

const HAS_TARGET = 1;
const HAS_OWNER = 2;
const HAS_NAME = 4;
const HAS_SHOWN = 8;
const IS_WOUNDED = 16;

/** An entry stands alone, so a gateway can forward its bytes as they are. */
export function writeSeen(out: Writer, seen: Readonly<Seen>): void {
  const parts =
    (seen.target === NOBODY ? 0 : HAS_TARGET) |
    (seen.owner === NOBODY ? 0 : HAS_OWNER) |
    (seen.name === null ? 0 : HAS_NAME) |
    (seen.shown === null ? 0 : HAS_SHOWN) |
    (seen.health === seen.maxHealth ? 0 : IS_WOUNDED);
  out.id(seen.id);
  out.byte(seen.flags);
  out.byte(parts);
  out.whole(seen.handoffs);
  out.whole(seen.region);
  out.signed(seen.fromX);
  out.signed(seen.fromY);
  out.signed(seen.toX - seen.fromX);
  out.signed(seen.toY - seen.fromY);
  out.whole(seen.startMs);
  out.whole(seen.durationMs);
  out.whole(seen.npc);
  out.byte(seen.faction);
  stateCodec.write(out, seen.state);
  out.number(seen.maxHealth);
  if (parts & IS_WOUNDED) out.number(seen.health);
  if (parts & HAS_TARGET) out.id(seen.target);
  if (parts & HAS_OWNER) out.id(seen.owner);
  if (seen.name !== null) out.text(seen.name);
  if (seen.shown !== null) out.text(seen.shown);
}

/** Fills `seen` rather than allocating, as every neighbour reads every entry. */
export function readSeen(from: Reader, seen: Seen): Seen {
  seen.id = from.id();
  seen.flags = from.byte();
  const parts = from.byte();
  seen.handoffs = from.whole();
  seen.region = from.whole();
  seen.fromX = from.signed();
  seen.fromY = from.signed();
  seen.toX = seen.fromX + from.signed();
  seen.toY = seen.fromY + from.signed();
  seen.startMs = from.whole();
  seen.durationMs = from.whole();
  seen.npc = from.whole();
  seen.faction = from.byte();
  seen.state = stateCodec.read(from);
  seen.maxHealth = from.number();
  seen.health = parts & IS_WOUNDED ? from.number() : seen.maxHealth;
  seen.target = parts & HAS_TARGET ? from.id() : NOBODY;
  seen.owner = parts & HAS_OWNER ? from.id() : NOBODY;
  seen.name = parts & HAS_NAME ? from.text() : null;
  seen.shown = parts & HAS_SHOWN ? from.text() : null;
  return seen;
}
