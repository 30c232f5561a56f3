import type { Reader, Writer } from "../protocol/bytes.ts";
import { type Codec, decode, encode } from "../protocol/codec.ts";
import type { Post } from "../protocol/messages.ts";
import { Channel, parcelCodec } from "./channel.ts";
import { type Letters, noLetters } from "./letters.ts";

export interface Delivery {
  readonly from: number;
  readonly letters: Letters;
}

/**
 * A region's reliable, ordered channels to all others. Mail to itself goes the same way, and so takes as long.
 * A parcel stays in the sender's stored state until the receiver has stored that it took it.
 */
export class Mailbox {
  readonly channels = new Map<number, Channel>();
  /** Whether the tick took or made a parcel, and so must be stored. */
  hasChanged = false;
  private readonly region: number;
  private readonly codec: Codec<Letters>;
  private readonly drafts = new Map<number, Letters>();
  private readonly active = new Set<number>();
  /** The channels to store with the next entry, each with the last parcel that is stored already. */
  private readonly unstored = new Map<number, number>();

  constructor(region: number, codec: Codec<Letters>) {
    this.region = region;
    this.codec = codec;
  }

  get waitingParcels(): number {
    return [...this.active].reduce((sum, other) => sum + this.channel(other).waiting.length, 0);
  }

  channel(other: number): Channel {
    let channel = this.channels.get(other);
    if (!channel) {
      channel = new Channel();
      this.channels.set(other, channel);
    }
    return channel;
  }

  /** The letters that will go to a region at the end of this tick. */
  to(other: number): Letters {
    let letters = this.drafts.get(other);
    if (!letters) {
      letters = noLetters();
      this.drafts.set(other, letters);
    }
    return letters;
  }

  open(contents: Uint8Array): Letters {
    return decode(this.codec, contents);
  }

  receive({ from, parcels, stored }: Post): void {
    const channel = this.channel(from);
    // An acknowledgement is no reason for a commit, but goes along with the next.
    if (channel.acknowledge(stored)) this.noteChange(from);
    for (const parcel of parcels) channel.receive(parcel);
    if (parcels.length > 0) this.active.add(from);
  }

  /** The mail that is due, by sender. */
  take(tick: number): Delivery[] {
    this.hasChanged = false;
    const deliveries: Delivery[] = [];
    for (const from of this.active) {
      const channel = this.channel(from);
      for (let parcel = channel.take(tick); parcel; parcel = channel.take(tick)) {
        deliveries.push({ from, letters: this.open(parcel.contents) });
        this.noteChange(from);
        this.hasChanged = true;
      }
    }
    return deliveries.sort((a, b) => a.from - b.from);
  }

  seal(tick: number): void {
    if (this.drafts.size === 0) return;
    for (const [other, letters] of this.drafts) {
      const channel = this.channel(other);
      this.noteChange(other);
      channel.keep({ number: channel.sealed + 1, tick, contents: encode(this.codec, letters) });
      this.active.add(other);
    }
    this.hasChanged = true;
    this.drafts.clear();
  }

  /** To be sent only once the tick is stored. */
  posts(tick: number): Post[] {
    const posts: Post[] = [];
    for (const to of this.active) {
      const channel = this.channel(to);
      const parcels = channel.due(tick);
      if (parcels.length > 0 || channel.owesAcknowledgement) {
        posts.push({ kind: "post", from: this.region, to, parcels, stored: channel.cursor, trace: null });
      }
      channel.owesAcknowledgement = false;
      if (channel.isIdle) this.active.delete(to);
    }
    return posts;
  }

  private noteChange(other: number): void {
    if (!this.unstored.has(other)) this.unstored.set(other, this.channel(other).sealed);
  }

  write(out: Writer, isSnapshot: boolean): void {
    const changes = isSnapshot
      ? new Map([...this.channels.keys()].map((other) => [other, 0]))
      : this.unstored;
    out.whole(changes.size);
    for (const [other, stored] of changes) {
      const { cursor, sealed, waiting } = this.channel(other);
      const fresh = waiting.slice(Math.max(waiting.length - (sealed - stored), 0));
      for (const value of [other, cursor, sealed, waiting.length, fresh.length]) out.whole(value);
      for (const parcel of fresh) parcelCodec.write(out, parcel);
    }
    this.unstored.clear();
  }

  read(from: Reader): void {
    for (let left = from.whole(); left > 0; left--) {
      const [other, cursor, sealed, waiting, fresh] = Array.from({ length: 5 }, () => from.whole());
      const channel = this.channel(other);
      for (let i = 0; i < fresh; i++) {
        const parcel = parcelCodec.read(from);
        // A copy, or one small parcel would keep a whole snapshot in memory.
        channel.keep({ ...parcel, contents: Uint8Array.from(parcel.contents) });
      }
      channel.cursor = cursor;
      channel.sealed = sealed;
      channel.acknowledge(sealed - waiting);
      if (waiting > 0) this.active.add(other);
    }
  }
}
