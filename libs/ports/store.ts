/** A shard, as it announces itself. */
export interface ShardNote {
  readonly id: string;
  /** The zones that it may host. */
  readonly zones: readonly string[];
  readonly draining: boolean;
  /** Figures for the console, such as tick time. The store only passes them on. */
  readonly stats: Readonly<Record<string, number>>;
}

export interface StoredWorld {
  readonly generation: string;
  /** The time of tick 0, by the store's clock. */
  readonly originMs: number;
  /** Describes the content that the regions were stored with. */
  readonly manifest: string;
  /** While it is frozen, no region can be acquired. */
  readonly frozen: boolean;
  /** Which shard should host which region. It is empty at first. */
  readonly plan: string;
  readonly planVersion: number;
}

/** What the owner last reported of a region. */
export interface RegionStatus {
  readonly tick: number;
  readonly units: number;
  readonly load: number;
}

export interface StoredRegion extends RegionStatus {
  /** Null unless a lease is running. */
  readonly owner: string | null;
  readonly epoch: number;
}

export interface Survey {
  readonly nowMs: number;
  /** Null while the store is empty. */
  readonly world: StoredWorld | null;
  /** By region number. */
  readonly regions: readonly StoredRegion[];
  /** Those whose announcement has not lapsed, by id. */
  readonly shards: readonly ShardNote[];
}

export interface Journal {
  /** The number of the last commit. It is 0 after an install. */
  readonly commit: number;
  /** The tick that the owner last reported, with an entry or without. */
  readonly tick: number;
  /** A snapshot, and then every entry since. */
  readonly entries: readonly Uint8Array[];
}

export interface Grant extends Journal {
  readonly epoch: number;
}

/** Renews a region's lease, and stores its status. The owner is whoever holds the latest epoch. */
export interface Write extends RegionStatus {
  readonly region: number;
  readonly epoch: number;
  /** With an entry, the last commit's number plus 1. Without one, the last commit's number. */
  readonly commit: number;
  /** The last tick that the store acknowledged. It shows a rollback that cost this region no entry. */
  readonly storedTick?: number;
  readonly entry?: {
    readonly bytes: Uint8Array;
    /** A snapshot replaces all entries before it. */
    readonly isSnapshot: boolean;
    /** Appended to the feed of `zone`, together with the entry. */
    readonly events: readonly string[];
    readonly zone: string;
  };
  /** Ends the lease, once the entry is stored. */
  readonly release?: boolean;
}

/**
 * - `stored`: it is stored, by this call or by an earlier one with the same epoch and number.
 * - `fenced`: the region has a newer epoch, or the world another generation. Nothing changed.
 * - `behind`: the store lacks an epoch, commit or tick that it had acknowledged. Nothing changed.
 */
export type Verdict = "stored" | "fenced" | "behind";

export interface Installation {
  /** The frozen generation that this replaces, or null to found a world in an empty store. */
  readonly replaces: string | null;
  readonly manifest: string;
  /** The world's files, for processes that must pick up applied content. */
  readonly bundle: Uint8Array;
  /** One for each region, by number. The regions that were there before are dropped. */
  readonly regions: readonly (RegionStatus & { readonly snapshot: Uint8Array })[];
  /** Appended to the zones' feeds, which outlive an install. */
  readonly events: Readonly<Record<string, readonly string[]>>;
}

export interface FeedPage {
  readonly events: readonly { readonly id: string; readonly json: string }[];
  /** The cursor for the next page. There always is one. */
  readonly next: string;
}

/**
 * The lasting state of one world. Each call is atomic. One that rejects may still have taken effect.
 * Every call settles within a bounded time. When the server turns out to have restarted or been replaced,
 * the store itself starts a new generation before it does anything else. A new generation ends all leases.
 */
export interface Store {
  readonly connected: boolean;
  /** Reads the state of the cluster, after announcing a shard for `forMs`. Zero withdraws it. */
  survey(announce?: { readonly shard: ShardNote; readonly forMs: number }): Promise<Survey>;
  /** Replaces the plan if it still has that version. */
  replan(generation: string, planVersion: number, plan: string): Promise<boolean>;
  /**
   * Takes each region that has no running lease, or one of this shard's own, raises its epoch and loads it.
   * Null for a region that another shard holds, and for all if the world is frozen or in another generation.
   */
  acquire(
    generation: string,
    shard: string,
    leaseMs: number,
    regions: readonly number[],
  ): Promise<(Grant | null)[]>;
  /** One verdict for each write. A lease that ran out is renewed if nobody has acquired the region since. */
  commit(generation: string, leaseMs: number, writes: readonly Write[]): Promise<Verdict[]>;
  /** Every region's journal, all at one instant. Null while the store is empty. */
  read(): Promise<{ readonly generation: string; readonly journals: readonly Journal[] } | null>;
  /** Starts a new generation, frozen for `frozenMs`, if `generation` is the current one. Gives it, or null. */
  renew(generation: string, frozenMs: number): Promise<string | null>;
  /**
   * Stores a whole world under a new generation, with an empty plan. Founding sets `originMs` to now; replacing
   * keeps it, and epochs go on rising. False if the store is not empty, or no longer frozen in `replaces`.
   */
  install(installation: Installation): Promise<boolean>;
  bundle(): Promise<Uint8Array | null>;
  /** A zone's events after a cursor, or from the oldest kept. `expired` if events after it were trimmed. */
  feed(zone: string, after: string | null, limit: number): Promise<FeedPage | "expired" | "bad-cursor">;
  close(): Promise<void>;
}
