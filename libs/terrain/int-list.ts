/** A list of whole numbers that keeps its buffer when it is emptied. */
export class IntList {
  items = new Int32Array(64);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) {
      const longer = new Int32Array(this.length * 2);
      longer.set(this.items);
      this.items = longer;
    }
    this.items[this.length++] = item;
  }

  pop(): number {
    return this.items[--this.length];
  }

  toArray(): Int32Array {
    return this.items.slice(0, this.length);
  }
}
