import type { Reader, Writer } from "../protocol/bytes.ts";
import { json, list } from "../protocol/codec.ts";
import type { Answer } from "../protocol/commands.ts";
import { NOBODY } from "../protocol/ids.ts";
import { lengthened, NONE } from "../sim/view/lists.ts";
import { Slots } from "../sim/view/slots.ts";
import type { Storable } from "./journal.ts";

/** Where a unit is, and the numbers of its last hop and its last order. */
export interface Whereabouts {
  /** `NOWHERE` while its name is only set aside. */
  readonly region: number;
  readonly hops: number;
  readonly orders: number;
}

/** A command that has come, by its idempotency key. */
export interface Ticket {
  readonly key: string;
  readonly replyTo: string;
  readonly askedMs: number;
  /** It is kept until then, and in any case until it has an answer. */
  readonly untilTick: number;
  readonly answer: Answer | null;
  /** The id that was set aside for it, or `NOBODY`. */
  readonly reserved: number;
}

const tickets = list(json<Ticket>());
const COLUMNS = 3;

/** A registrar's stored tables. */
export class Ledger implements Storable {
  readonly tickets = new Map<string, Ticket>();
  /**
   * A new unit starts its counts above these, the highest of any unit that is gone. So whatever is still
   * on its way to a namesake cannot be taken for its own.
   */
  private floorHops = 0;
  private floorOrders = 0;
  private readonly slots = new Slots();
  private numbers = new Float64Array(0);
  private readonly changedUnits = new Set<number>();
  private readonly changedTickets = new Set<string>();

  constructor() {
    this.slots.onGrow((slots) => {
      this.numbers = lengthened(this.numbers, slots * COLUMNS);
    });
  }

  get hasChanged(): boolean {
    return this.changedUnits.size > 0 || this.changedTickets.size > 0;
  }

  get size(): number {
    return this.slots.size;
  }

  get ids(): number[] {
    return [...this.slots.ids].filter((id) => id !== NOBODY);
  }

  /** The counts for a unit that is about to be made. */
  get fresh(): Pick<Whereabouts, "hops" | "orders"> {
    return { hops: this.floorHops, orders: this.floorOrders };
  }

  find(id: number): Whereabouts | null {
    const at = this.slots.find(id) * COLUMNS;
    return at < 0
      ? null
      : { region: this.numbers[at], hops: this.numbers[at + 1], orders: this.numbers[at + 2] };
  }

  set(id: number, whereabouts: Whereabouts): void {
    this.put(id, whereabouts);
    this.changedUnits.add(id);
  }

  /** As `set`, for what the next snapshot will hold anyway. */
  put(id: number, { region, hops, orders }: Whereabouts): void {
    const at = this.slots.claim(id) * COLUMNS;
    this.numbers[at] = region;
    this.numbers[at + 1] = hops;
    this.numbers[at + 2] = orders;
  }

  delete(id: number, hops: number): void {
    const last = this.find(id);
    if (!last) return;
    this.floorHops = Math.max(this.floorHops, last.hops + 1, hops + 1);
    this.floorOrders = Math.max(this.floorOrders, last.orders);
    this.slots.release(this.slots.find(id));
    this.changedUnits.add(id);
  }

  setTicket(ticket: Ticket): void {
    this.tickets.set(ticket.key, ticket);
    this.changedTickets.add(ticket.key);
  }

  /** Needs no entry: a ticket that comes back from the journal is swept again. */
  sweep(tick: number): void {
    for (const { key, untilTick, answer } of this.tickets.values()) {
      if (answer !== null && untilTick < tick) this.tickets.delete(key);
    }
  }

  write(out: Writer, isSnapshot: boolean): void {
    const ids = isSnapshot ? this.ids : [...this.changedUnits];
    for (const value of [this.floorHops, this.floorOrders, ids.length]) out.whole(value);
    for (const id of ids) {
      const at = this.slots.find(id) * COLUMNS;
      out.id(id);
      out.byte(at < 0 ? 0 : 1);
      if (at >= 0) for (let column = 0; column < COLUMNS; column++) out.whole(this.numbers[at + column]);
    }
    const keys = isSnapshot ? this.tickets.keys() : this.changedTickets;
    tickets.write(
      out,
      [...keys].flatMap((key) => this.tickets.get(key) ?? []),
    );
    this.changedUnits.clear();
    this.changedTickets.clear();
  }

  read(from: Reader): void {
    this.floorHops = from.whole();
    this.floorOrders = from.whole();
    const count = from.whole();
    if (this.size === 0) this.slots.reserve(count);
    for (let left = count; left > 0; left--) {
      const id = from.id();
      if (from.byte() === 1) this.put(id, { region: from.whole(), hops: from.whole(), orders: from.whole() });
      else if (this.slots.find(id) !== NONE) this.slots.release(this.slots.find(id));
    }
    for (const ticket of tickets.read(from)) this.tickets.set(ticket.key, ticket);
  }
}
