import type { WorldEvent } from "../../../libs/protocol/events.ts";
import { blankSeen, type Seen } from "../../../libs/protocol/seen.ts";
import type { LeaveReason } from "../../../libs/protocol/socket-messages.ts";
import type { Feed } from "./feed.ts";
import type { Cell } from "./grid.ts";

/** The gateway's copy of a unit. Once it has left the mirror it is never used again. */
export interface Replica extends Seen {
  /** Lets a viewer tell the units that it knows from the others, without a set. */
  stamp: number;
  /** In tiles a millisecond. */
  pace: number;
  left: LeaveReason | null;
  /** The tick of the frame that it was last in. */
  tick: number;
  /** The region that will speak of it next. */
  feed: Feed | null;
  cell: Cell | null;
  indexInCell: number;
  /** Those whose clients know it. */
  readonly watchers: Watcher[];
  /** Its state in the JSON encoding, made at most once for each entry. */
  json: string | null;
}

export function blankReplica(): Replica {
  const seen = blankSeen();
  return {
    ...seen,
    stamp: 0,
    pace: 0,
    left: null,
    tick: 0,
    feed: null,
    cell: null,
    indexInCell: 0,
    watchers: [],
    json: null,
  };
}

/** An event, with room for the texts that all of its watchers share. */
export interface Notice {
  readonly event: WorldEvent;
  publicJson?: string;
  privateJson?: string;
}

/** What the mirror tells a viewer. */
export interface Watcher {
  stamp: number;
  /** A unit nearby that it does not know has changed, and may now be in view. */
  consider(unit: Replica, worldMs: number): void;
  change(unit: Replica, entry: Uint8Array): void;
  notice(notice: Notice): void;
  lose(unit: Replica, reason: LeaveReason): void;
}

let lastStamp = 0;

/** Stamps stay small integers, and one is long out of use when its turn comes again. */
export function nextStamp(): number {
  lastStamp = (lastStamp % 0x3fffffff) + 1;
  return lastStamp;
}

/** Takes an item out of a list whose order does not matter. */
export function pluck<Item>(items: Item[], item: Item): void {
  const index = items.indexOf(item);
  if (index < 0) return;
  items[index] = items[items.length - 1];
  items.pop();
}
