import { NOBODY } from "../../protocol/ids.ts";
import { GONE, PLAYER, type Seen, STATES } from "../../protocol/seen.ts";
import { along, GRAINS_PER_TILE, lengthOf } from "../../protocol/segment.ts";
import { lengthened } from "./lists.ts";

// A row is 64 bytes, one cache line: ten 32-bit numbers, then three 64-bit ones.
const INTS = 16;
const FLOATS = 8;
export const FROM_X = 0;
export const FROM_Y = 1;
export const TO_X = 2;
export const TO_Y = 3;
export const DURATION_MS = 4;
/** Flags, faction and state, a byte each. */
const TRAITS = 5;
export const HANDOFFS = 6;
export const REGION = 7;
export const NPC = 8;
/** Belongs to the grid. */
export const CELL = 9;
export const START_MS = 5;
export const HEALTH = 6;
export const MAX_HEALTH = 7;

const DEAD = STATES.indexOf("dead");
const OWN_STATE = 255;

function stateNumber(state: string): number {
  for (let index = 0; index < STATES.length; index++) if (STATES[index] === state) return index;
  return OWN_STATE;
}

/** In a mask, players have a bit of their own. Factions share the rest, so a match is only a hint. */
export const PLAYERS_BIT = 1 << 30;
export const ANYONE = PLAYERS_BIT | (PLAYERS_BIT - 1);

export function factionBit(faction: number): number {
  return 1 << (faction % 30);
}

/** The public fields that most units do not have. */
type Rare = Readonly<Pick<Seen, "name" | "shown" | "target" | "owner" | "state">>;

/** The public fields of many units, by slot. */
export class Rows {
  private ints = new Int32Array(0);
  private floats = new Float64Array(0);
  private rares: (Rare | undefined)[] = [];

  reserve(slots: number): void {
    this.ints = lengthened(this.ints, slots * INTS);
    this.floats = new Float64Array(this.ints.buffer);
    this.rares = this.rares.concat(new Array(slots - this.rares.length));
  }

  /** Says how the row changed. A major change is one of where the unit is, or of who may fight it. */
  write(slot: number, seen: Readonly<Seen>): "major" | "minor" | "none" {
    const state = stateNumber(seen.state);
    const major =
      this.setInt(slot, FROM_X, seen.fromX) |
      this.setInt(slot, FROM_Y, seen.fromY) |
      this.setInt(slot, TO_X, seen.toX) |
      this.setInt(slot, TO_Y, seen.toY) |
      this.setInt(slot, DURATION_MS, seen.durationMs) |
      this.setFloat(slot, START_MS, seen.startMs) |
      this.setInt(slot, TRAITS, seen.flags | (seen.faction << 8) | (state << 16)) |
      +(seen.owner !== (this.rares[slot]?.owner ?? NOBODY));
    const minor =
      this.setInt(slot, HANDOFFS, seen.handoffs) |
      this.setInt(slot, REGION, seen.region) |
      this.setInt(slot, NPC, seen.npc) |
      this.setFloat(slot, HEALTH, seen.health) |
      this.setFloat(slot, MAX_HEALTH, seen.maxHealth) |
      this.setRare(slot, seen, state === OWN_STATE);
    return major !== 0 ? "major" : minor !== 0 ? "minor" : "none";
  }

  /** Makes the row that of a unit that is in no view. */
  clear(slot: number): void {
    this.ints[slot * INTS + TRAITS] = GONE;
    this.ints[slot * INTS + CELL] = 0;
    this.rares[slot] = undefined;
  }

  setInt(slot: number, column: number, value: number): number {
    const old = this.ints[slot * INTS + column];
    this.ints[slot * INTS + column] = value;
    return old ^ value;
  }

  private setFloat(slot: number, column: number, value: number): number {
    const old = this.floats[slot * FLOATS + column];
    this.floats[slot * FLOATS + column] = value;
    return old === value ? 0 : 1;
  }

  private setRare(slot: number, { name, shown, target, owner, state }: Rare, hasOwnState: boolean): number {
    const old = this.rares[slot];
    if (name === null && shown === null && target === NOBODY && owner === NOBODY && !hasOwnState) {
      if (old) this.rares[slot] = undefined;
      return old ? 1 : 0;
    }
    const same = old?.name === name && old.shown === shown && old.target === target && old.owner === owner;
    if (same && old.state === state) return 0;
    this.rares[slot] = { name, shown, target, owner, state };
    return 1;
  }

  int(slot: number, column: number): number {
    return this.ints[slot * INTS + column];
  }

  float(slot: number, column: number): number {
    return this.floats[slot * FLOATS + column];
  }

  rare(slot: number): Rare | undefined {
    return this.rares[slot];
  }

  target(slot: number): number {
    return this.rares[slot]?.target ?? NOBODY;
  }

  x(slot: number, ms: number): number {
    const elapsedMs = ms - this.float(slot, START_MS);
    return along(this.int(slot, FROM_X), this.int(slot, TO_X), elapsedMs, this.int(slot, DURATION_MS));
  }

  y(slot: number, ms: number): number {
    const elapsedMs = ms - this.float(slot, START_MS);
    return along(this.int(slot, FROM_Y), this.int(slot, TO_Y), elapsedMs, this.int(slot, DURATION_MS));
  }

  /** Along its segment, in tiles a second. */
  speed(slot: number): number {
    const grains = lengthOf(
      this.int(slot, TO_X) - this.int(slot, FROM_X),
      this.int(slot, TO_Y) - this.int(slot, FROM_Y),
    );
    return grains === 0 ? 0 : (1000 * grains) / GRAINS_PER_TILE / this.int(slot, DURATION_MS);
  }

  has(slot: number, flag: number): boolean {
    return (this.int(slot, TRAITS) & flag) !== 0;
  }

  faction(slot: number): number {
    return (this.int(slot, TRAITS) >> 8) & 255;
  }

  state(slot: number): string {
    return this.rares[slot]?.state ?? STATES[this.int(slot, TRAITS) >> 16];
  }

  isDead(slot: number): boolean {
    return this.int(slot, TRAITS) >> 16 === DEAD;
  }

  mask(slot: number): number {
    return factionBit(this.faction(slot)) | (this.has(slot, PLAYER) ? PLAYERS_BIT : 0);
  }
}
