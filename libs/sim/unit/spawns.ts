import { DecodeError } from "../../protocol/bytes.ts";
import { idOf } from "../../protocol/ids.ts";
import type { Fields, Pair, SpawnSpec } from "../../protocol/spawns.ts";
import type { Brain } from "../brain.ts";
import type { DeclaredSpawn, WorldContent } from "../content.ts";
import { type FullFields, fillFields } from "../fields.ts";
import { type Member, membersOf } from "./members.ts";
import type { Walk } from "./unit.ts";

/** What is stored of a spawn. A declared one is only named, so that an edit of the world reaches its units. */
export type SpawnSource = ({ readonly key: number } | { readonly zone: string; readonly spec: SpawnSpec }) & {
  /** Made by `set` commands. */
  readonly changes?: Partial<Fields>;
};

/** All that is the same for the units of one spawn. */
export interface Spawn {
  readonly source: SpawnSource;
  readonly zone: string;
  readonly spec: SpawnSpec;
  readonly fields: FullFields;
  /** A player has none. */
  readonly brain: Brain | null;
  /** As in the view. */
  readonly npc: number;
  readonly faction: number;
  /** The walk of all its units that go straight at `walkSpeed`, and no farther than one segment. */
  readonly stroll: Walk;
}

const MAX_CACHED_SPAWNS = 4096;

export function keyOf(declared: DeclaredSpawn): number {
  return idOf(`spawn\0${declared.key}`);
}

/** Turns stored sources into spawns, sharing one object among the units of each. */
export class Spawns {
  private readonly content: WorldContent;
  private readonly npcNumbers: ReadonlyMap<string, number>;
  private readonly declarations = new Map<number, { zone: string; spec: DeclaredSpawn; spawn?: Spawn }>();
  private readonly others = new Map<string, Spawn>();
  private homes: Map<string | null, Pair> | undefined;

  constructor(content: WorldContent) {
    this.content = content;
    this.npcNumbers = new Map([...content.npcs.keys()].map((name, index) => [name, index + 1]));
    for (const { name, spawns } of content.zones) {
      for (const spec of spawns) this.declarations.set(keyOf(spec), { zone: name, spec });
    }
  }

  declared(key: number): Spawn {
    const declaration = this.declarations.get(key);
    if (!declaration) throw new DecodeError("a unit belongs to a spawn that the world does not have");
    declaration.spawn ??= this.build({ key }, declaration.zone, declaration.spec);
    return declaration.spawn;
  }

  of(source: SpawnSource): Spawn {
    if ("key" in source && !source.changes) return this.declared(source.key);
    const text = JSON.stringify(source);
    const known = this.others.get(text);
    if (known) return known;
    if (this.others.size >= MAX_CACHED_SPAWNS) this.others.clear();
    const { zone, spec } = "key" in source ? this.declared(source.key) : source;
    // Through JSON, so that the spawn is the same before and after it has been stored.
    const spawn = this.build(JSON.parse(text), zone, spec);
    this.others.set(text, spawn);
    return spawn;
  }

  changed({ source }: Spawn, changes: Partial<Fields>): Spawn {
    const data = { ...source.changes?.data, ...changes.data };
    return this.of({ ...source, changes: { ...source.changes, ...changes, data } });
  }

  /** The units that a declared spawn stands for. */
  members({ source, zone, spec }: Spawn): Member[] {
    const { terrain } = this.content.zones.find(({ name }) => name === zone) ?? this.content.zones[0];
    return membersOf(spec, "key" in source ? source.key : 0, terrain, this.content.seed);
  }

  /** The home of a named unit, if the world declares it. */
  homeOf(name: string): Pair | undefined {
    this.homes ??= new Map(
      [...this.declarations]
        .filter(([, { spec }]) => spec.name !== undefined)
        .flatMap(([key]) => this.members(this.declared(key)).map(({ name, home }) => [name, home])),
    );
    return this.homes.get(name);
  }

  private build(source: SpawnSource, zone: string, spec: SpawnSpec): Spawn {
    const data = { ...spec.fields.data, ...source.changes?.data };
    const fields = fillFields(this.content, spec.npc, { ...spec.fields, ...source.changes, data });
    const npc = spec.npc === undefined ? 0 : this.npcNumbers.get(spec.npc);
    const brain = npc === 0 ? null : this.content.brains.get(fields.brain);
    const faction = this.content.factions.names.indexOf(fields.faction);
    if (npc === undefined || brain === undefined || faction < 0) {
      throw new DecodeError("a unit has a type, brain or faction that the world does not have");
    }
    const stroll: Walk = { route: [], speed: fields.walkSpeed, purpose: "go", aim: null };
    return { source, zone, spec, fields: deepFreeze(fields), brain, npc, faction, stroll };
  }
}

/** Many units share these objects, so a brain that wrote to them would make a seam. */
export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}
