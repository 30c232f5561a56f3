import { Writer } from "../../../libs/protocol/bytes.ts";
import { type Legend, MORE, SNAPSHOT, stateOf, TAGS } from "../../../libs/protocol/socket-binary.ts";
import { LEAVE_REASONS, type LeaveReason, SOCKET_VERSION } from "../../../libs/protocol/socket-messages.ts";
import type { Replica } from "../mirror/replica.ts";

/** The records of one update, in one encoding. */
export interface Page {
  /** Its bytes so far. */
  readonly size: number;
  unit(list: "enter" | "change", unit: Replica, legend: Legend): void;
  json(list: "events" | "acks", json: string): void;
  leave(id: number, reason: LeaveReason): void;
  /** The message. The page starts again. */
  take(flags: number, tick: number, ms: number): Uint8Array | string;
}

const header = new Writer();

export class BinaryPage implements Page {
  readonly #out = new Writer();

  get size(): number {
    return this.#out.length;
  }

  unit(list: "enter" | "change", unit: Replica): void {
    this.#out.byte(list === "enter" ? TAGS.enter : TAGS.change);
    this.#out.raw(unit.entry);
  }

  json(list: "events" | "acks", json: string): void {
    this.#out.byte(TAGS[list]);
    this.#out.text(json);
  }

  leave(id: number, reason: LeaveReason): void {
    this.#out.byte(TAGS.leave);
    this.#out.id(id);
    this.#out.byte(LEAVE_REASONS.indexOf(reason));
  }

  take(flags: number, tick: number, ms: number): Uint8Array {
    header.byte(SOCKET_VERSION);
    header.byte(flags);
    header.whole(tick);
    header.whole(ms);
    // A buffer from Node's pool costs far less than an array of its own.
    return Buffer.concat([header.lend(), this.#out.lend()]);
  }
}

export class JsonPage implements Page {
  size = 0;
  readonly #lists = { enter: [], change: [], events: [], leave: [], acks: [] } as Record<
    keyof typeof TAGS,
    string[]
  >;

  unit(list: "enter" | "change", unit: Replica, legend: Legend): void {
    unit.json ??= JSON.stringify(stateOf(unit.read(), legend));
    this.json(list, unit.json);
  }

  json(list: keyof typeof TAGS, json: string): void {
    this.#lists[list].push(json);
    this.size += Buffer.byteLength(json) + 1;
  }

  leave(id: number, reason: LeaveReason): void {
    this.json("leave", JSON.stringify({ id, reason }));
  }

  take(flags: number, tick: number, ms: number): string {
    const head = `"tick":${tick},"ms":${ms},"snapshot":${(flags & SNAPSHOT) !== 0},"more":${(flags & MORE) !== 0}`;
    const lists = Object.entries(this.#lists).map(([name, items]) => `"${name}":[${items.splice(0)}]`);
    this.size = 0;
    return `{"type":"update",${head},${lists}}`;
  }
}
