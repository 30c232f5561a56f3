import { Lists } from "./lists.ts";

/** The list of those whose row has changed. Each other list is one more than a followed slot. */
const STIRRED = 0;

/** Tells units when the one row that each of them follows has changed. */
export class Followers {
  private readonly lists = new Lists(1);

  reserve(slots: number): void {
    this.lists.reserve(slots, slots + 1);
  }

  follow(follower: number, slot: number): void {
    this.lists.add(slot + 1, follower);
  }

  cancel(follower: number): void {
    this.lists.remove(follower);
  }

  stir(slot: number): void {
    for (let follower = this.lists.pop(slot + 1); follower >= 0; follower = this.lists.pop(slot + 1)) {
      this.lists.add(STIRRED, follower);
    }
  }

  /** One whose row has changed, or `NONE`. It follows nothing any more. */
  take(): number {
    return this.lists.pop(STIRRED);
  }
}
