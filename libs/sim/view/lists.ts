/** No slot. */
export const NONE = -1;

type Column = Uint8Array | Int32Array | Float32Array | Float64Array;

/** A longer copy of a column. */
export function lengthened<Numbers extends Column>(column: Numbers, length: number): Numbers {
  const longer = new (column.constructor as new (length: number) => Numbers)(length);
  longer.set(column);
  return longer;
}

/** Numbered lists of slots, with each slot in one list at most. Nothing allocates, and every change is O(1). */
export class Lists {
  first: Int32Array;
  next = new Int32Array(0);
  /** 0 for a slot in no list, `slot + 1` of the one before, or `-list - 1` for the first of a list. */
  private previous = new Int32Array(0);

  constructor(lists: number) {
    this.first = new Int32Array(lists).fill(NONE);
  }

  reserve(slots: number, lists = this.first.length): void {
    if (lists > this.first.length) this.first = lengthened(this.first, lists).fill(NONE, this.first.length);
    this.next = lengthened(this.next, slots);
    this.previous = lengthened(this.previous, slots);
  }

  /** Takes the slot out of the list it was in, if any. */
  add(list: number, slot: number): void {
    this.remove(slot);
    const next = this.first[list];
    this.first[list] = slot;
    this.next[slot] = next;
    this.previous[slot] = -list - 1;
    if (next !== NONE) this.previous[next] = slot + 1;
  }

  /** Takes a slot out of a list, or gives `NONE`. */
  pop(list: number): number {
    const slot = this.first[list];
    if (slot !== NONE) this.remove(slot);
    return slot;
  }

  remove(slot: number): void {
    const previous = this.previous[slot];
    if (previous === 0) return;
    const next = this.next[slot];
    if (previous < 0) this.first[-previous - 1] = next;
    else this.next[previous - 1] = next;
    if (next !== NONE) this.previous[next] = previous;
    this.previous[slot] = 0;
  }
}
