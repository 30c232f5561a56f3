import type { Atlas, ZoneLayout } from "../protocol/atlas.ts";
import type { Stance, WorldContent, ZoneContent } from "./content.ts";
import { atlasOf } from "./layout.ts";
import { UnitCodec } from "./unit/codec.ts";
import { Spawns } from "./unit/spawns.ts";
import { factionBit } from "./view/rows.ts";

export interface Zone extends ZoneContent {
  readonly layout: ZoneLayout;
}

/** A world's content, with the tables that its regions look things up in. */
export class World {
  readonly content: WorldContent;
  readonly atlas: Atlas;
  readonly zones: ReadonlyMap<string, Zone>;
  readonly npcNames: readonly string[];
  readonly spawns: Spawns;
  readonly units: UnitCodec;
  /** For each faction, the bits of those that it is hostile to. */
  readonly enemyMasks: readonly number[];
  /** For each faction, the bits of those that are hostile to it. */
  readonly hunterMasks: readonly number[];

  constructor(content: WorldContent) {
    this.content = content;
    this.atlas = atlasOf(content);
    this.zones = new Map(
      content.zones.map((zone, i) => [zone.name, { ...zone, layout: this.atlas.zones[i] }]),
    );
    this.npcNames = [...content.npcs.keys()];
    this.spawns = new Spawns(content);
    this.units = new UnitCodec(this.spawns);
    const factions = content.factions.names.map((_, faction) => faction);
    const maskOf = (some: number[]): number => some.reduce((mask, one) => mask | factionBit(one), 0);
    this.enemyMasks = factions.map((a) => maskOf(factions.filter((b) => this.stance(a, b) === "hostile")));
    this.hunterMasks = factions.map((b) => maskOf(factions.filter((a) => this.stance(a, b) === "hostile")));
  }

  zone(name: string): Zone {
    const zone = this.zones.get(name);
    if (!zone) throw new Error(`the world has no zone ${JSON.stringify(name)}`);
    return zone;
  }

  /** Not for a registrar. */
  zoneOf(region: number): Zone {
    return this.zone(this.atlas.zoneOf(region)?.name ?? "");
  }

  stance(faction: number, towards: number): Stance {
    return this.content.factions.stances[faction][towards];
  }
}
