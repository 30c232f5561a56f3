import type { WorldEvent } from "../../../libs/protocol/events.ts";
import { type Legend, MORE, SNAPSHOT } from "../../../libs/protocol/socket-binary.ts";
import {
  type Ack,
  type ClientEvent,
  type Encoding,
  type LeaveReason,
  MAX_SOCKET_BYTES,
  type ServerMessage,
} from "../../../libs/protocol/socket-messages.ts";
import type { Screen } from "../mirror/camera.ts";
import type { Notice, Replica } from "../mirror/replica.ts";
import type { Zone } from "../zones.ts";
import type { Hub } from "./hub.ts";
import { BinaryPage, JsonPage, type Page } from "./pages.ts";

/** A page is sent once it passes half the limit, so no record may be longer than what is left. */
const PAGE_BYTES = MAX_SOCKET_BYTES / 2;
const MAX_RECORD_BYTES = PAGE_BYTES - 500;
const NAMES_PER_MESSAGE = 100;

/** The part of a `ws` socket that a connection writes to. */
export interface Socket {
  readonly bufferedAmount: number;
  send(data: Uint8Array | string): void;
  ping(): void;
  close(code: number, reason: string): void;
}

/** Gathers one client's news into updates, and sends them. */
export class Outbox implements Screen {
  sentMs = 0;
  /** The size of the last snapshot, which is a backlog through no fault of the client's. */
  snapshotBytes = 0;
  hasNews = false;
  /** Whether the hub will flush it. */
  isQueued = false;
  /** The player's own unit. Its news never waits. */
  own: number | null = null;
  readonly #hub: Hub;
  readonly #socket: Socket;
  readonly #page: Page;
  readonly #seesPrivate: boolean;
  /** A client applies `leave` last, so a unit that comes back needs the next message. */
  readonly #left = new Set<number>();
  #legend: Legend = { npcs: [], factions: [], firstRegion: 0 };
  #flags = 0;
  #isInSnapshot = false;

  constructor(hub: Hub, socket: Socket, encoding: Encoding, seesPrivate: boolean) {
    this.#hub = hub;
    this.#socket = socket;
    this.#page = encoding === "binary" ? new BinaryPage() : new JsonPage();
    this.#seesPrivate = seesPrivate;
  }

  say(message: ServerMessage): void {
    this.#send(JSON.stringify(message));
  }

  beginSnapshot({ info, legend }: Zone): void {
    if (this.hasNews) this.flush();
    if (this.#page instanceof BinaryPage && legend.npcs !== this.#legend.npcs) {
      for (const of of ["npcs", "factions"] as const) {
        for (let from = 0; from === 0 || from < legend[of].length; from += NAMES_PER_MESSAGE) {
          this.say({ type: "names", of, from, names: legend[of].slice(from, from + NAMES_PER_MESSAGE) });
        }
      }
    }
    this.say({ type: "zone", zone: info });
    this.#legend = legend;
    this.#flags = SNAPSHOT;
    this.#isInSnapshot = true;
    this.snapshotBytes = 0;
    this.#makeRoom(true);
  }

  enter(unit: Replica): void {
    if (this.#left.size > 0 && this.#left.has(unit.id)) this.#turnPage(MORE);
    this.#makeRoom().unit("enter", unit, this.#legend);
  }

  change(unit: Replica): void {
    this.#makeRoom(unit.id === this.own).unit("change", unit, this.#legend);
  }

  leave({ id }: Replica, reason: LeaveReason): void {
    this.#makeRoom().leave(id, reason);
    this.#left.add(id);
  }

  notice(notice: Notice): void {
    const json = this.#seesPrivate ? privateJsonOf(notice) : publicJsonOf(notice);
    if (json !== "") this.#makeRoom().json("events", json);
  }

  ack(ack: Ack): void {
    // A spawn can make more units than one message can list.
    const json = fitting(ack) || JSON.stringify({ ...ack, units: undefined });
    this.#makeRoom(true).json("acks", json);
  }

  flush(): void {
    this.#turnPage(0);
    this.#isInSnapshot = false;
    this.hasNews = this.isQueued = false;
  }

  #makeRoom(isUrgent = false): Page {
    if (this.#page.size > PAGE_BYTES) this.#turnPage(MORE);
    this.hasNews = true;
    if (!this.isQueued && (isUrgent || this.#hub.pace.gapMs === 0)) this.#hub.flushSoon(this);
    return this.#page;
  }

  #turnPage(more: number): void {
    const { mirror, context } = this.#hub;
    const ms = Math.max(0, Math.round(context.router.worldMs()));
    const bytes = this.#send(this.#page.take(this.#flags | more, mirror.tick, ms));
    if (this.#isInSnapshot) this.snapshotBytes += bytes;
    this.#flags = 0;
    if (this.#left.size > 0) this.#left.clear();
  }

  #send(data: Uint8Array | string): number {
    const bytes = Buffer.byteLength(data);
    const { counters } = this.#hub.context;
    counters.bytesSent += bytes;
    counters.messagesSent++;
    this.sentMs = this.#hub.nowMs;
    this.#socket.send(data);
    return bytes;
  }
}

/** Empty if it is too long to send. */
function fitting(value: object): string {
  const json = JSON.stringify(value);
  return Buffer.byteLength(json) <= MAX_RECORD_BYTES ? json : "";
}

function publicJsonOf(notice: Notice): string {
  notice.publicJson ??= notice.event.type === "error" ? "" : fitting(withoutSecrets(notice.event));
  return notice.publicJson;
}

function privateJsonOf(notice: Notice): string {
  notice.privateJson ??= fitting(notice.event) || publicJsonOf(notice);
  return notice.privateJson;
}

function withoutSecrets(event: WorldEvent): ClientEvent {
  if (event.type === "died") return { ...event, data: undefined, contributors: undefined };
  return event.type === "custom" ? { ...event, data: undefined } : event;
}
