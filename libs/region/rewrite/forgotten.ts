import { Atlas } from "../../protocol/atlas.ts";
import type { WorldContent } from "../../sim/content.ts";
import { LAYOUT } from "../../sim/layout.ts";
import { UnitCodec } from "../../sim/unit/codec.ts";
import { type Spawn, type SpawnSource, Spawns } from "../../sim/unit/spawns.ts";
import { World } from "../../sim/world.ts";

/** Stands in for content that no longer loads. It declares nothing, but can read what was stored with it. */
export class ForgottenWorld extends World {
  override readonly atlas: Atlas;
  override readonly units: UnitCodec;

  constructor(fingerprints: WorldContent["fingerprints"]) {
    const factions = { names: ["players"], stances: [["friendly" as const]] };
    super({ seed: 0, factions, npcs: new Map(), brains: new Map(), zones: [], fingerprints });
    this.atlas = new Atlas(JSON.parse(fingerprints[LAYOUT]));
    this.units = new UnitCodec(new ForgottenSpawns(this.content));
  }
}

/** Whether nothing is known of a spawn but its source. */
export function isForgotten({ zone }: Spawn): boolean {
  return zone === "";
}

class ForgottenSpawns extends Spawns {
  private readonly blank = super.of({ zone: "", spec: { count: 1, fields: {} } });

  override declared(key: number): Spawn {
    return this.of({ key });
  }

  override of(source: SpawnSource): Spawn {
    return { ...this.blank, source };
  }
}
