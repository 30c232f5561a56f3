import { DecodeError, Reader, Writer } from "../protocol/bytes.ts";
import { mix } from "../protocol/ids.ts";

/** The first byte of every entry. */
export const JOURNAL_VERSION = 1;

const HEADER_BYTES = 5;
/** So that a small region is not forever writing snapshots. */
const LEAST_JOURNAL_BYTES = 32 * 1024;

export interface Entry {
  readonly bytes: Uint8Array;
  readonly isSnapshot: boolean;
}

/** A snapshot and every entry since, as the store gives them. */
export interface StoredJournal {
  readonly commit: number;
  readonly tick: number;
  readonly entries: readonly Uint8Array[];
}

/** A region's stored state cannot be read. It must be left as it is, for a person to look at. */
export class DamageError extends Error {
  readonly region: number;

  constructor(region: number, cause: string) {
    super(`the stored state of region ${region} is damaged: ${cause}`);
    this.region = region;
  }
}

/** A state that can be stored whole, or as its changes since it was last stored. */
export interface Storable {
  write(out: Writer, isSnapshot: boolean): void;
  read(from: Reader): void;
}

const scratch = new Writer();

/** Numbers and seals a region's entries, and says when a snapshot should replace them. */
export class Journal {
  commit = -1;
  private readonly region: number;
  private snapshotBytes = 0;
  private bytesSince = 0;

  constructor(region: number) {
    this.region = region;
  }

  /** A snapshot should replace it, when its host has time for one. */
  get isOutgrown(): boolean {
    return this.bytesSince > this.limitBytes;
  }

  /** The snapshot can wait no longer. */
  get isOverdue(): boolean {
    return this.bytesSince > 2 * this.limitBytes;
  }

  /** It differs by region, so that a shard's snapshots do not all fall due together. */
  private get limitBytes(): number {
    return Math.max(this.snapshotBytes, LEAST_JOURNAL_BYTES) * (2 + (mix(1, this.region) % 256) / 256);
  }

  append(state: Storable, isSnapshot: boolean): Entry {
    scratch.length = 0;
    scratch.byte(JOURNAL_VERSION);
    const checksumAt = scratch.gap();
    scratch.whole(this.region);
    scratch.whole(++this.commit);
    scratch.byte(isSnapshot ? 1 : 0);
    state.write(scratch, isSnapshot);
    const bytes = scratch.take();
    new DataView(bytes.buffer).setUint32(checksumAt, checksumOf(bytes), true);
    this.count(bytes, isSnapshot);
    return { bytes, isSnapshot };
  }

  /** Reads a stored journal into `state`, or throws a `DamageError`. */
  replay({ commit, entries }: StoredJournal, state: Storable): void {
    try {
      if (entries.length === 0) throw new DecodeError("its snapshot is missing");
      entries.forEach((bytes, index) => {
        const from = this.open(bytes);
        if (from.whole() !== commit - entries.length + 1 + index)
          throw new DecodeError("an entry is missing");
        if ((from.byte() === 1) !== (index === 0)) throw new DecodeError("its snapshot is missing");
        state.read(from);
        this.count(bytes, index === 0);
      });
      this.commit = commit;
    } catch (error) {
      throw error instanceof DecodeError ? new DamageError(this.region, error.message) : error;
    }
  }

  private open(bytes: Uint8Array): Reader {
    const from = new Reader(bytes);
    const version = from.byte();
    if (version !== JOURNAL_VERSION) {
      throw new DecodeError(`it has format ${version}, and this release reads format ${JOURNAL_VERSION}`);
    }
    if (from.word() !== checksumOf(bytes)) throw new DecodeError("a checksum is wrong");
    if (from.whole() !== this.region) throw new DecodeError("an entry is another region's");
    return from;
  }

  private count(bytes: Uint8Array, isSnapshot: boolean): void {
    if (isSnapshot) this.snapshotBytes = bytes.length;
    this.bytesSince = isSnapshot ? 0 : this.bytesSince + bytes.length;
  }
}

/** Each step is one-to-one, so damage within any one word always shows. */
function checksumOf(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let hash = bytes.length;
  for (let at = HEADER_BYTES; at < bytes.length; ) {
    const isWord = at + 4 <= bytes.length;
    hash = Math.imul(hash ^ (isWord ? view.getInt32(at, true) : bytes[at]), 0x9e3779b1);
    hash ^= hash >>> 15;
    at += isWord ? 4 : 1;
  }
  return hash >>> 0;
}
