import type { Command, SummonOrder, SummonStance } from "../../protocol/commands.ts";
import type { Contribution } from "../../protocol/events.ts";
import { NOBODY, type Ref } from "../../protocol/ids.ts";
import { grainsOf, type Segment } from "../../protocol/segment.ts";
import type { Json, Pair } from "../../protocol/spawns.ts";
import { NONE } from "../view/lists.ts";
import type { Member } from "./members.ts";
import type { Spawn } from "./spawns.ts";

/**
 * An NPC or a player: all of it, as plain data. Its parts are replaced and never changed, so most units
 * share the usual ones, a think is undone by putting the old ones back, and only new ones are stored.
 * A field that ends in `Tick` is a timer, and is 0 while it is not set.
 */
export interface Unit extends Segment {
  readonly id: number;
  readonly name: string | null;
  /** In grains, in the zone of its spawn. */
  homeX: number;
  homeY: number;
  health: number;
  state: string;
  walk: Walk | null;
  /** Where in the walk's route the point is that it is heading for. */
  leg: number;
  /** The patrol point that it is heading for, or resting at until `restTick`. */
  stop: number;
  restTick: number;
  thinkTick: number;
  attention: Attention;
  /** While it is alert, an enemy in plain sight within this range makes it think. */
  watchRange: number;
  /** Counts handoffs and jumps, from the moment that each is decided. */
  hops: number;
  /** The number of the last order that it took. */
  orders: number;
  transit: Transit | null;
  news: News | null;
  spawn: Spawn;
  combat: Combat;
  mind: Mind;
  /** The last few. Read them with `decisionsOf`. */
  decisions: string;
  ties: Ties;
  /** Its place in its region's view. Not stored. */
  slot: number;
}

/** Only `thinkTick` ends a firm wait. News ends the others too, and a player within sight ends sleep. */
export type Attention = "firm" | "alert" | "asleep";

export interface Walk {
  /** As `x, y, x, y, …`, in tiles. It is empty if the walk is only the unit's segment. */
  readonly route: readonly number[];
  readonly speed: number;
  readonly purpose: "go" | "chase" | "flee" | "sidestep" | "steer";
  /** Where the quarry stood, or the heading. */
  readonly aim: Pair | null;
}

/** A move to another region or place, decided in `tick`. The unit leaves at the end of the next. */
export interface Transit {
  readonly kind: "handoff" | "jump" | "respawn" | "birth";
  readonly tick: number;
  readonly region: number;
  /** Null for a handoff, where the unit just walks on. */
  readonly to: Pair | null;
}

export interface Signal {
  readonly name: string;
  readonly data: Json;
  /** The id of the unit that sent it, or null if the game did. */
  readonly from: number | null;
}

/** What has happened to a unit since its last think. */
export interface News {
  readonly hitBy: number;
  readonly calledTo: number;
  readonly signals: readonly Signal[];
}

export interface Threat {
  readonly id: number;
  readonly amount: number;
}

/** A unit that it gave up on, and the tile where there was last no route to it. */
export interface Shunned {
  readonly id: number;
  readonly tile: Pair;
}

export interface Combat {
  readonly target: number;
  readonly anchor: Pair | null;
  /** The highest first. */
  readonly threat: readonly Threat[];
  readonly contributors: readonly Readonly<Contribution>[];
  readonly shunned: readonly Shunned[];
  /** When it was last hit, and since when it has had no route. */
  readonly hitTick: number;
  readonly stuckTick: number;
  /** When it may next strike, and when each of these ends. */
  readonly strikeTick: number;
  /** Its target is held until then: by a taunt, or by a player's last blow. */
  readonly tauntTick: number;
  readonly rootTick: number;
  readonly graceTick: number;
  readonly regenTick: number;
}

export interface Mind {
  /** As JSON, or null while it is as the brain declares it. */
  readonly memory: string | null;
  readonly shown: string | null;
  readonly timers: readonly { readonly name: string; readonly tick: number }[];
}

/** A command on its way to a unit. The unit's registrar numbers it, and the key's registrar gets the answer. */
export interface Order {
  readonly unit: number;
  readonly number: number;
  readonly key: string;
  readonly registrar: number;
  readonly command: Command;
  readonly reserved?: Reserved;
}

/** What a summon's registrar has set aside for it. */
export type Reserved = Readonly<Pick<Unit, "id" | "hops" | "orders">>;

/** What binds a summon or a helper to its owner. */
export interface Bond {
  readonly kind: "summon" | "helper";
  readonly owner: number;
  readonly ownerRef: Ref;
  readonly servesPlayer: boolean;
  readonly stance: SummonStance;
  readonly order: SummonOrder;
  readonly orderedTarget: number;
  /** Those that hurt it or its owner, the latest first. */
  readonly foes: readonly number[];
  readonly endTick: number;
  /** It does not ask to be recalled again before this. */
  readonly checkTick: number;
}

export interface Ties {
  readonly bond: Bond | null;
  /** The oldest first. */
  readonly summons: readonly number[];
  readonly helpers: readonly number[];
  /** From the leader of its pack. */
  readonly offset: Pair | null;
  /** Orders that came before their turn. */
  readonly held: readonly Order[];
  /** The last input that it took. */
  readonly session: number;
  readonly input: number;
  /** It is removed at `leaveTick`. Each input puts that off to `leaveTicks` from then. */
  readonly leaveTick: number;
  readonly leaveTicks: number;
}

export const CALM: Combat = {
  target: NOBODY,
  anchor: null,
  threat: [],
  contributors: [],
  shunned: [],
  hitTick: 0,
  stuckTick: 0,
  strikeTick: 0,
  tauntTick: 0,
  rootTick: 0,
  graceTick: 0,
  regenTick: 0,
};
export const BLANK: Mind = { memory: null, shown: null, timers: [] };
export const FREE: Ties = {
  bond: null,
  summons: [],
  helpers: [],
  offset: null,
  held: [],
  session: 0,
  input: 0,
  leaveTick: 0,
  leaveTicks: 0,
};
export const NO_NEWS: News = { hitBy: NOBODY, calledTo: NOBODY, signals: [] };

/** Every unit is made here, so that all have one shape. */
export function newUnit({ id, name, home }: Member, spawn: Spawn): Unit {
  const x = grainsOf(home[0]);
  const y = grainsOf(home[1]);
  return {
    id,
    name,
    fromX: x,
    fromY: y,
    toX: x,
    toY: y,
    startMs: 0,
    durationMs: 0,
    homeX: x,
    homeY: y,
    health: spawn.fields.health,
    state: "idle",
    walk: null,
    leg: 0,
    stop: 0,
    restTick: 0,
    thinkTick: 0,
    attention: "alert",
    watchRange: 0,
    hops: 0,
    orders: 0,
    transit: null,
    news: null,
    spawn,
    combat: CALM,
    mind: BLANK,
    decisions: "",
    ties: FREE,
    slot: NONE,
  };
}

export function refOf(unit: Pick<Unit, "id" | "name">): Ref {
  return unit.name ?? unit.id;
}

export function isPlayer(unit: Unit): boolean {
  return unit.spawn.brain === null;
}

/** Whether it is out of every view, between a jump's two ends. */
export function isJumping(unit: Unit): boolean {
  return unit.transit !== null && unit.transit.kind !== "handoff";
}
