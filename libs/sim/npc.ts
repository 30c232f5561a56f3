import type { SummonOrder, SummonStance } from "../protocol/commands.ts";
import type { Point } from "../protocol/segment.ts";
import type { Json } from "../protocol/spawns.ts";
import type { Stance } from "./content.ts";
import type { FullFields } from "./fields.ts";
import type { Heading } from "./headings.ts";
import type { Other, Query } from "./other.ts";
import type { Signal } from "./unit/unit.ts";

export type { Point };

/** What a summon or a helper has been told. */
export interface Orders {
  readonly kind: "summon" | "helper";
  readonly stance: SummonStance;
  readonly order: SummonOrder;
  readonly targetId: number | null;
  /** The ids of those that hurt it or its owner. */
  readonly foes: readonly number[];
}

/** What a unit knows of itself and can see of others. */
export interface Looking extends Point {
  readonly id: number;
  readonly name: string | null;
  readonly health: number;
  readonly state: string;
  /** Its type's fields, with its spawn's laid over them. `fields.health` is its maximum. */
  readonly fields: FullFields;
  readonly zone: { readonly name: string; readonly sight: number; readonly pvp: boolean };
  /** World time. For a deadline use `startTimer`, which a failover does not run down. */
  readonly nowMs: number;
  /** Where it spawned, and how far from there it may wander. */
  readonly home: Point;
  readonly wander: number | null;
  /** Null unless it has an owner. */
  readonly orders: Orders | null;
  /** Those received since its last think. */
  readonly signals: readonly Signal[];
  nearest(query: Query): Other | null;
  /** The nearest first. */
  all(query: Query): Other[];
  /** A living unit within the zone's `sight`, by id or name. */
  find(unit: number | string | null): Other | null;
  owner(): Other | null;
  /** The unit that its spawn `follows`. */
  leader(): Other | null;
  /** Who hit or taunted it since its last think. Of several, the one with the most threat. */
  hitBy(): Other | null;
  /** The enemy that an ally called it against since its last think. */
  calledTo(): Other | null;
  /** Whether there is a line of sight. */
  sees(place: Point): boolean;
  distanceTo(place: Point): number;
  inBox(place: Point, tiles: number): boolean;
  stanceTo(other: Other): Stance;
  /** A number in [0, 1). The same world always draws the same ones. */
  random(): number;
}

/** A walk goes on between thinks, until it ends or another replaces it. */
export interface Moving {
  readonly isMoving: boolean;
  readonly isRooted: boolean;
  /** Goes there by a route, at `fields.speed` unless told otherwise. False if there is none. */
  moveTo(place: Point, speed?: number): boolean;
  /** Runs to where it could strike. False if there is no route. */
  chase(other: Other): boolean;
  /** Stops by a target, on a tile that no other attacker has if there is room. */
  standBy(other: Other): void;
  /** Runs straight away, or else on a fallback heading. False if it is cornered or rooted. */
  flee(from: Point): boolean;
  /** Patrols, wanders or keeps with its pack, as its spawn says. Like `watch`, it rests until needed. */
  roam(): void;
  stop(): void;
  /** Steps to the next tile, and waits until it is there. False if the tile is blocked or taken. */
  step(heading: Heading): boolean;
  /** As `step`, with the fallback headings. With `pathfinding`, towards follows a real route. */
  stepTowards(place: Point): boolean;
  stepAway(place: Point): boolean;
  /** Steps off a tile that an NPC with a lower id has taken too. False if it stays. */
  makeWay(): boolean;
}

export interface Fighting {
  /** Where it stood when its fight began. */
  readonly anchor: Point | null;
  /** Infinity if it has not been hit in this fight. */
  readonly msSinceHit: number;
  /** For how long `chase` has found no route to its target. */
  readonly msWithoutRoute: number;
  /** The ids of its living helpers. */
  readonly helpers: readonly number[];
  /** Whom it fights. Threat and taunts change that between thinks. */
  target(): Other | null;
  /** Takes a target, and enters `attacking`. */
  engage(other: Other, reason: string, detail?: string): void;
  /** Forgets the fight, and is `idle` where it stands. */
  disengage(reason: string, detail?: string): void;
  /** Enters `returning`: it heals, loses its helpers, evades all, and next thinks at its anchor, `idle`. */
  goHome(reason: string, detail?: string): void;
  /** Drops a unit from its threat, and does not count it as an enemy while there is no route to it. */
  giveUpOn(other: Other): void;
  /** Calls the idle NPCs of its faction within `assistRange` and in line of sight. */
  callForHelp(against: Other): void;
  /** Whether it is attackable and no friend, wherever it is. */
  mayFight(other: Other): boolean;
  /** As `mayFight`, but false in the grace after a respawn, and for a unit that it has given up on. */
  mayPickOn(other: Other): boolean;
  /** Whether it may be fought, and is within `weaponRange` and in line of sight. */
  canStrike(other: Other): boolean;
  /** False if it cannot, or if `attackDelay` has not passed since the last. The hit lands in the next tick. */
  strike(other: Other): boolean;
  /** Heals itself or a unit within sight, by `fields.healing` unless told otherwise. */
  heal(unit: { readonly id: number }, amount?: number): void;
  /** Hits all that it may fight within `range` of a place and in that place's line of sight. Counts them. */
  damageArea(centre: Point, range: number, amount: number): number;
  /** Makes an NPC of its faction that vanishes when it goes home or dies. Null if it has 64, or is one itself. */
  spawnHelper(npc: string, at?: Point): number | null;
}

/** A brain's handle on one unit, for the length of one think. Unless it waits, it thinks again next tick. */
export interface Npc<Settings = unknown, Memory = unknown> extends Looking, Moving, Fighting {
  readonly settings: Readonly<Settings>;
  /** Stored and handed off with the unit, as JSON of at most 16 KiB. A respawn resets it. */
  memory: Memory;
  /** Changes state, and tells everyone why. `detail` is for those who debug it. Only `idle` units sleep. */
  enter(state: string, reason: string, detail?: string): void;
  /** Adds to its last few decisions without changing state. */
  note(reason: string, detail?: string): void;
  /** Does not think for this long, whatever happens. */
  wait(ms: number): void;
  /** Does not think until it is hit, signalled or called, arrives, sees an enemy within `range`, or `ms` pass. */
  watch(range: number, ms?: number): void;
  /** Starts or restarts one of at most 16 timers. When it runs out, it ends a `watch`. */
  startTimer(name: string, ms: number): void;
  isTiming(name: string): boolean;
  /** Shows every client up to 1 KiB of JSON, until it shows something else. */
  show(shown: Json): void;
  /** Adds an event to the zone's stored feed. */
  emit(name: string, data?: Json): void;
  signal(other: Other, name: string, data?: Json): void;
}
