import { Reader } from "../../../libs/protocol/bytes.ts";
import type { WorldEvent } from "../../../libs/protocol/events.ts";
import { blankSeen, readSeen, type Seen } from "../../../libs/protocol/seen.ts";
import type { LeaveReason } from "../../../libs/protocol/socket-messages.ts";
import type { Cell, Lens } from "./cell.ts";
import type { Feed } from "./feed.ts";

const NO_ENTRY = new Uint8Array();

/** The gateway's copy of a unit. Once it has left the mirror it is never used again. */
export class Replica {
  /** As its last frame had it, and as binary clients get it. */
  entry: Uint8Array = NO_ENTRY;
  /** Its state in the JSON encoding, made at most once for each entry. */
  json: string | null = null;
  /** The tick of the frame that it was last in. */
  tick = 0;
  handoffs = 0;
  /** The region that will speak of it next. */
  feed: Feed | null = null;
  cell: Cell | null = null;
  /** Its place in its cell. */
  index = 0;
  left: LeaveReason | null = null;
  readonly id: number;

  constructor(id: number) {
    this.id = id;
  }

  read(): Seen {
    return readSeen(new Reader(this.entry), blankSeen());
  }
}

/** An event, with room for the texts that all of its audience shares. */
export interface Notice {
  readonly event: WorldEvent;
  publicJson?: string;
  privateJson?: string;
}

/** Where the news of a view goes. */
export interface Audience {
  enter(unit: Replica): void;
  change(unit: Replica): void;
  leave(unit: Replica, reason: LeaveReason): void;
  notice(notice: Notice): void;
}

export interface Watcher {
  /** Its client knows exactly the units that this takes in, so nobody keeps a list of them. */
  readonly lens: Lens;
  readonly audience: Audience;
  /** For the mirror's use, while it compares who knew a unit with who knows it now. */
  knew: boolean;
}
