import type { WorldEvent } from "../protocol/events.ts";
import type { UnitSummary } from "../protocol/reports.ts";
import type { ZoneInfo } from "../protocol/socket-messages.ts";
import type { Area, Fields, Pair } from "../protocol/spawns.ts";

/** What a world is made of. It changes only with the generation. */
export interface WorldReport {
  readonly generation: string | null;
  readonly dev: boolean;
  readonly tickMs: number;
  readonly ms: number;
  /** Each with its stance towards every faction, in this same order. */
  readonly factions: readonly { readonly name: string; readonly stances: readonly string[] }[];
  /** Only the fields that each type states. */
  readonly npcs: readonly { readonly name: string; readonly fields: Partial<Fields> }[];
  readonly zones: readonly (ZoneInfo & {
    readonly pvp: boolean;
    /** Where a player appears if nothing says otherwise. */
    readonly start: Pair | null;
    readonly portals: readonly { readonly area: Area; readonly zone: string; readonly to: Pair }[];
  })[];
}

export interface RegionReport {
  /** Regions are numbered row by row. */
  readonly id: number;
  readonly owner: string | null;
  readonly epoch: number;
  readonly tick: number;
  readonly units: number;
}

export interface ZoneReport {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly regionTiles: number;
  readonly regions: readonly RegionReport[];
}

export interface ShardReport {
  readonly id: string;
  readonly draining: boolean;
  readonly units: number;
  readonly registrars: number;
  /** The regions that it holds, for each zone that it may host. */
  readonly zones: readonly { readonly name: string; readonly regions: readonly number[] }[];
  readonly stats: Readonly<Record<string, number>>;
}

export interface Headcount {
  readonly npcs: number;
  readonly players: number;
  /** They are counted among the NPCs and players too. */
  readonly dead: number;
}

/** Every unit once, as the store had them at world time `ms`. */
export interface CensusReport extends Headcount {
  readonly ms: number;
  readonly zones: readonly (Headcount & { readonly name: string })[];
}

/** Living units in each square of `cellTiles`, row by row. */
export interface DensityReport {
  readonly cellTiles: number;
  readonly columns: number;
  readonly rows: number;
  readonly counts: readonly number[];
}

/** Tiles row by row in base 64, four to a byte from the low bits up: 0 open, 1 wall, 2 gap. */
export interface PackedTerrain {
  readonly width: number;
  readonly height: number;
  readonly tiles: string;
}

export interface UnitPage {
  readonly units: readonly UnitSummary[];
  readonly next: string | null;
}

export interface EventPage {
  readonly events: readonly (WorldEvent & { readonly id: string })[];
  readonly next: string;
}
