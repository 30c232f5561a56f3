import { REGISTRARS } from "../protocol/atlas.ts";
import type { Reader, Writer } from "../protocol/bytes.ts";
import type { Parts } from "../sim/unit/codec.ts";
import type { Unit } from "../sim/unit/unit.ts";
import type { World } from "../sim/world.ts";
import { type Entry, Journal, type Storable, type StoredJournal } from "./journal.ts";
import { Ledger } from "./ledger.ts";
import { lettersCodec } from "./letters.ts";
import { Mailbox } from "./mailbox.ts";

/** All that is stored of a region or a registrar. */
export class RegionState implements Storable {
  readonly region: number;
  readonly mail: Mailbox;
  readonly journal: Journal;
  /** Only a registrar has one. */
  readonly ledger: Ledger | null;
  /** The last tick that it stepped. */
  tick = 0;
  /** While a region runs, a unit's index is its slot. */
  units: (Unit | undefined)[] = [];
  /** Since the last entry: the units that changed, each with the parts that were stored, and those that left. */
  readonly changed = new Map<Unit, Parts | undefined>();
  readonly departed: number[] = [];
  private readonly world: World;
  private reading: Map<number, Unit> | undefined;

  constructor(world: World, region: number) {
    this.world = world;
    this.region = region;
    this.mail = new Mailbox(region, lettersCodec(world));
    this.journal = new Journal(region);
    this.ledger = region < REGISTRARS ? new Ledger() : null;
  }

  /** Throws a `DamageError` rather than give less than was stored. */
  static load(world: World, region: number, stored: StoredJournal): RegionState {
    const state = new RegionState(world, region);
    state.reading = new Map();
    state.journal.replay(stored, state);
    state.units = [...state.reading.values()];
    state.reading = undefined;
    state.tick = stored.tick;
    return state;
  }

  /** The entry that stores the tick, or null if nothing changed. */
  seal(tick: number, mustSnapshot: boolean): Entry | null {
    this.tick = tick;
    this.mail.seal(tick);
    const hasChanged = this.mail.hasChanged || this.changed.size > 0 || this.ledger?.hasChanged;
    if (!hasChanged && !mustSnapshot) return null;
    return this.journal.append(this, mustSnapshot || this.journal.isOverdue);
  }

  write(out: Writer, isSnapshot: boolean): void {
    const { units: codec } = this.world;
    this.mail.write(out, isSnapshot);
    this.ledger?.write(out, isSnapshot);
    out.whole(isSnapshot ? 0 : this.departed.length);
    if (isSnapshot) {
      for (const unit of this.units) if (unit) codec.write(out, unit);
    } else {
      for (const id of this.departed) out.id(id);
      for (const [unit, stored] of this.changed) codec.write(out, unit, stored);
    }
    this.changed.clear();
    this.departed.length = 0;
  }

  read(from: Reader): void {
    const units = this.reading ?? new Map();
    this.mail.read(from);
    this.ledger?.read(from);
    for (let left = from.whole(); left > 0; left--) units.delete(from.id());
    while (!from.done) {
      const unit = this.world.units.read(from, units);
      units.set(unit.id, unit);
    }
  }
}
