import { DecodeError, type Reader, type Writer } from "../../protocol/bytes.ts";
import {
  always,
  type Codec,
  id,
  json,
  list,
  number,
  record,
  signed,
  text,
  usually,
  whole,
  word,
} from "../../protocol/codec.ts";
import type { Contribution } from "../../protocol/events.ts";
import { NOBODY, type Ref } from "../../protocol/ids.ts";
import { stateCodec } from "../../protocol/seen.ts";
import { GRAINS_PER_TILE, grainsOf } from "../../protocol/segment.ts";
import type { Pair } from "../../protocol/spawns.ts";
import { NONE } from "../view/lists.ts";
import type { Spawn, SpawnSource, Spawns } from "./spawns.ts";
import {
  type Attention,
  BLANK,
  CALM,
  type Combat,
  FREE,
  type Mind,
  type News,
  type Shunned,
  type Threat,
  type Ties,
  type Transit,
  type Unit,
  type Walk,
} from "./unit.ts";

/** The parts of a unit that a record leaves out if they are as they were in the last. */
export type Parts = Pick<Unit, "spawn" | "combat" | "mind" | "decisions" | "ties">;

const tiles: Codec<number> = {
  write: (out, value) => out.signed(grainsOf(value)),
  read: (from) => from.signed() / GRAINS_PER_TILE,
};

/** Most are places, and so are whole grains. A heading is not. */
const pair: Codec<Pair> = {
  write(out, value) {
    out.number(value[0] * GRAINS_PER_TILE);
    out.number(value[1] * GRAINS_PER_TILE);
  },
  read: (from) => [from.number() / GRAINS_PER_TILE, from.number() / GRAINS_PER_TILE],
};

const ref: Codec<Ref> = {
  write(out, value) {
    out.byte(typeof value === "string" ? 1 : 0);
    if (typeof value === "string") out.text(value);
    else out.id(value);
  },
  read: (from) => (from.byte() === 1 ? from.text() : from.id()),
};

const walk = record<Walk>({
  route: list(tiles),
  speed: number,
  purpose: word(["go", "chase", "flee", "sidestep", "steer"]) as Codec<Walk["purpose"]>,
  aim: usually(null, pair),
});

const combat = record<Combat>({
  target: usually(NOBODY, id),
  anchor: usually(null, pair),
  threat: list(record<Threat>({ id, amount: number })),
  contributors: list(record<Contribution>({ source: ref, damage: number })),
  shunned: list(record<Shunned>({ id, tile: pair })),
  hitTick: whole,
  stuckTick: whole,
  strikeTick: whole,
  tauntTick: whole,
  rootTick: whole,
  graceTick: whole,
  regenTick: whole,
});

const mind = record<Mind>({
  memory: usually(null, text),
  shown: usually(null, text),
  timers: list(record<Mind["timers"][number]>({ name: text, tick: whole })),
});

// In the order of `newUnit`, so that a unit has the same shape after it is read.
const core = record<Unit>({
  id,
  name: usually(null, text),
  fromX: signed,
  fromY: signed,
  toX: signed,
  toY: signed,
  startMs: whole,
  durationMs: whole,
  homeX: signed,
  homeY: signed,
  health: number,
  state: stateCodec,
  walk: always(null),
  leg: whole,
  stop: whole,
  restTick: whole,
  thinkTick: whole,
  attention: word(["firm", "alert", "asleep"]) as Codec<Attention>,
  watchRange: number,
  hops: whole,
  orders: whole,
  transit: usually(null, json<Transit>()),
  news: usually(null, json<News>()),
  spawn: always(null as never as Spawn),
  combat: always(CALM),
  mind: always(BLANK),
  decisions: always(""),
  ties: always(FREE),
  slot: always(NONE),
});

const parts = {
  combat: usually(CALM, combat),
  mind: usually(BLANK, mind),
  ties: usually(FREE, json<Ties>()),
};
const source = json<SpawnSource>();

const [SPAWN, COMBAT, MIND, DECISIONS, TIES] = [1, 2, 4, 8, 16];
const [STROLLS, WALKS] = [32, 64];
/** The record builds on an earlier one. */
const CHANGES = 128;

/** Usually they are the end of those that are stored, and one more line. */
function writeDecisions(out: Writer, decisions: string, stored: string): void {
  const lastLine = stored === "" ? 0 : decisions.lastIndexOf("\n", decisions.length - 2) + 1;
  const kept = stored.endsWith(decisions.slice(0, lastLine)) ? lastLine : 0;
  out.whole(kept);
  out.text(decisions.slice(kept));
}

function readDecisions(from: Reader, stored: string): string {
  const kept = from.whole();
  return kept === 0 ? from.text() : [stored.slice(-kept), from.text()].join("");
}

/** A unit's stored form. */
export class UnitCodec implements Codec<Unit> {
  private readonly spawns: Spawns;

  constructor(spawns: Spawns) {
    this.spawns = spawns;
  }

  write(out: Writer, unit: Unit, stored?: Parts): void {
    const fresh =
      (stored ? CHANGES : 0) |
      (unit.spawn === stored?.spawn ? 0 : SPAWN) |
      (unit.combat === stored?.combat ? 0 : COMBAT) |
      (unit.mind === stored?.mind ? 0 : MIND) |
      (unit.decisions === stored?.decisions ? 0 : DECISIONS) |
      (unit.ties === stored?.ties ? 0 : TIES);
    core.write(out, unit);
    out.byte(fresh | (unit.walk === null ? 0 : unit.walk === unit.spawn.stroll ? STROLLS : WALKS));
    if (fresh & SPAWN) this.writeSpawn(out, unit.spawn.source);
    if (unit.walk !== null && unit.walk !== unit.spawn.stroll) walk.write(out, unit.walk);
    if (fresh & COMBAT) parts.combat.write(out, unit.combat);
    if (fresh & MIND) parts.mind.write(out, unit.mind);
    if (fresh & DECISIONS) writeDecisions(out, unit.decisions, stored?.decisions ?? "");
    if (fresh & TIES) parts.ties.write(out, unit.ties);
  }

  read(from: Reader, earlier?: ReadonlyMap<number, Unit>): Unit {
    const unit = core.read(from);
    const fresh = from.byte();
    const stored = fresh & CHANGES ? earlier?.get(unit.id) : unit;
    if (!stored) throw new DecodeError("a record changes a unit that is not there");
    unit.spawn = fresh & SPAWN ? this.readSpawn(from) : stored.spawn;
    unit.walk = fresh & WALKS ? walk.read(from) : fresh & STROLLS ? unit.spawn.stroll : null;
    unit.combat = fresh & COMBAT ? parts.combat.read(from) : stored.combat;
    unit.mind = fresh & MIND ? parts.mind.read(from) : stored.mind;
    unit.decisions = fresh & DECISIONS ? readDecisions(from, stored.decisions) : stored.decisions;
    unit.ties = fresh & TIES ? parts.ties.read(from) : stored.ties;
    return unit;
  }

  private writeSpawn(out: Writer, spawn: SpawnSource): void {
    const isPlain = "key" in spawn && !spawn.changes;
    out.byte(isPlain ? 0 : 1);
    if (isPlain) out.id(spawn.key);
    else source.write(out, spawn);
  }

  private readSpawn(from: Reader): Spawn {
    return from.byte() === 0 ? this.spawns.declared(from.id()) : this.spawns.of(source.read(from));
  }
}
