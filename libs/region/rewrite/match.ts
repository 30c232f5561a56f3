import type { Fields, Pair, SpawnSpec } from "../../protocol/spawns.ts";
import { homeOf } from "../../sim/movement/walk.ts";
import type { Spawn } from "../../sim/unit/spawns.ts";
import { isPlayer, type Unit } from "../../sim/unit/unit.ts";
import type { World, Zone } from "../../sim/world.ts";
import { footing } from "./footing.ts";
import { isForgotten } from "./forgotten.ts";
import type { Removal, Report } from "./report.ts";
import type { Resident } from "./salvage.ts";

/** Where a stored unit belongs in the new content. */
export interface Match {
  readonly spawn: Spawn;
  readonly home: Pair;
}

/** Finds each stored unit's spawn in the new content, or the reason why it has none. */
export class Matcher {
  private readonly world: World;
  private readonly report: Report;
  /** The zones that have an open tile. Any other is as good as gone. */
  private readonly habitable: ReadonlyMap<string, Zone>;
  private readonly tileSets = new Map<readonly number[], ReadonlySet<number>>();

  constructor(world: World, report: Report) {
    this.world = world;
    this.report = report;
    this.habitable = new Map([...world.zones].filter(([, { terrain }]) => footing(terrain, [0, 0])));
  }

  isHabitable(zone: string): boolean {
    return this.habitable.has(zone);
  }

  /** `declared` is the unit that the new content declares under the same id. */
  match(resident: Resident, declared: Unit | undefined): Match | Removal {
    const { unit } = resident;
    const { source } = unit.spawn;
    if (!declared)
      return "key" in source ? "spawn-removed" : this.commanded(resident, source.zone, source.spec);
    const isKnown = !isForgotten(unit.spawn) || "spec" in source;
    const wasPlayer = "spec" in source ? source.spec.npc === undefined : isPlayer(unit);
    if (unit.ties.bond || (isKnown && wasPlayer !== isPlayer(declared))) return "name-declared";
    const { spawn } = declared;
    const isAtHome = (!isKnown || unit.spawn.zone === spawn.zone) && this.holds(spawn, homeOf(unit));
    return { spawn: this.withChanges(spawn, unit), home: homeOf(isAtHome ? unit : declared) };
  }

  /** A unit of an area keeps its home while that is open and inside, wherever a new draw would put it. */
  private holds({ zone, spec: { area, tiles } }: Spawn, [x, y]: Pair): boolean {
    const { terrain } = this.world.zone(zone);
    if (!terrain.isOpen(x, y)) return false;
    if (area) return x >= area[0] && y >= area[1] && x < area[0] + area[2] && y < area[1] + area[3];
    if (!tiles) return false;
    if (!this.tileSets.has(tiles)) this.tileSets.set(tiles, new Set(tiles));
    return this.tileSets.get(tiles)?.has(y * terrain.width + x) === true;
  }

  /** For a unit that a command or another unit made. */
  private commanded(resident: Resident, homeZone: string, spec: SpawnSpec): Match | Removal {
    const { unit } = resident;
    if (spec.npc !== undefined && !this.world.content.npcs.has(spec.npc)) return "type-removed";
    // A game's players are never dropped, and their summons find them wherever they are put.
    const mayMove = spec.npc === undefined || unit.ties.bond?.kind === "summon";
    const [refuge] = mayMove ? this.habitable.values() : [];
    const zone = this.habitable.get(homeZone) ?? this.habitable.get(resident.zone) ?? refuge;
    const home = zone && footing(zone.terrain, zone.name === homeZone ? homeOf(unit) : entranceOf(zone));
    if (!home) return "zone-removed";
    const fields = this.stillKnown(spec.fields);
    const kept =
      zone.name === homeZone ? { ...spec, fields } : { name: spec.name, npc: spec.npc, count: 1, fields };
    return { spawn: this.withChanges(this.world.spawns.of({ zone: zone.name, spec: kept }), unit), home };
  }

  private withChanges(spawn: Spawn, unit: Unit): Spawn {
    const { changes } = unit.spawn.source;
    return changes ? this.world.spawns.changed(spawn, this.stillKnown(changes)) : spawn;
  }

  /** Leaves out a faction or brain that is gone, so that the type's own applies. */
  private stillKnown(fields: Partial<Fields>): Partial<Fields> {
    const { factions, brains } = this.world.content;
    const known = { ...fields };
    if (known.faction !== undefined && !factions.names.includes(known.faction)) {
      delete known.faction;
      this.report.count("faction-removed");
    }
    if (known.brain !== undefined && !brains.has(known.brain)) {
      delete known.brain;
      this.report.count("brain-removed");
    }
    return known;
  }
}

/** Where newcomers go: to the zone's first player, or else its middle. */
function entranceOf({ spawns, terrain }: Zone): Pair {
  const player = spawns.find(({ npc, at }) => npc === undefined && at);
  return player?.at ?? [Math.floor(terrain.width / 2), Math.floor(terrain.height / 2)];
}
