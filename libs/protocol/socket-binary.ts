import { DecodeError, Reader } from "./bytes.ts";
import { json } from "./codec.ts";
import { NOBODY } from "./ids.ts";
import { blankSeen, readSeen, type Seen, UNATTACKABLE } from "./seen.ts";
import { GRAINS_PER_TILE } from "./segment.ts";
import {
  type Ack,
  type ClientEvent,
  LEAVE_REASONS,
  SOCKET_VERSION,
  type UnitState,
  type Update,
} from "./socket-messages.ts";

/** An update's flags. */
export const SNAPSHOT = 1;
export const MORE = 2;

/** The first byte of each record of an update. */
export const TAGS = { enter: 1, change: 2, events: 3, leave: 4, acks: 5 } as const;

/** What an entry's numbers stand for. */
export interface Legend {
  readonly npcs: readonly string[];
  readonly factions: readonly string[];
  readonly firstRegion: number;
}

export function stateOf(seen: Readonly<Seen>, legend: Legend): UnitState {
  return {
    id: seen.id,
    name: seen.name,
    npc: legend.npcs[seen.npc - 1] ?? null,
    faction: legend.factions[seen.faction],
    state: seen.state,
    health: seen.health,
    maxHealth: seen.maxHealth,
    attackable: (seen.flags & UNATTACKABLE) === 0,
    target: seen.target === NOBODY ? null : seen.target,
    owner: seen.owner === NOBODY ? null : seen.owner,
    region: seen.region - legend.firstRegion,
    shown: seen.shown === null ? null : parseShown(seen.shown),
    from: [seen.fromX / GRAINS_PER_TILE, seen.fromY / GRAINS_PER_TILE],
    to: [seen.toX / GRAINS_PER_TILE, seen.toY / GRAINS_PER_TILE],
    startMs: seen.startMs,
    durationMs: seen.durationMs,
  };
}

function parseShown(shown: string): UnitState["shown"] {
  try {
    return JSON.parse(shown);
  } catch {
    throw new DecodeError("what a unit shows is not JSON");
  }
}

const scratch = blankSeen();
const event = json<ClientEvent>();
const ack = json<Ack>();

/** Reads a binary update into what the JSON encoding would have sent. */
export function decodeUpdate(bytes: Uint8Array, legend: Legend): Update {
  const from = new Reader(bytes);
  const version = from.byte();
  if (version !== SOCKET_VERSION) throw new DecodeError(`version ${version} is not ${SOCKET_VERSION}`);
  const flags = from.byte();
  const update: Update = {
    type: "update",
    tick: from.whole(),
    ms: from.whole(),
    snapshot: (flags & SNAPSHOT) !== 0,
    more: (flags & MORE) !== 0,
    enter: [],
    change: [],
    events: [],
    leave: [],
    acks: [],
  };
  while (!from.done) {
    const tag = from.byte();
    if (tag === TAGS.enter) update.enter.push(stateOf(readSeen(from, scratch), legend));
    else if (tag === TAGS.change) update.change.push(stateOf(readSeen(from, scratch), legend));
    else if (tag === TAGS.events) update.events.push(event.read(from));
    else if (tag === TAGS.leave) update.leave.push(readLeave(from));
    else if (tag === TAGS.acks) update.acks.push(ack.read(from));
    else throw new DecodeError(`record ${tag} is unknown`);
  }
  return update;
}

function readLeave(from: Reader): Update["leave"][number] {
  const id = from.id();
  const reason = LEAVE_REASONS[from.byte()];
  if (!reason) throw new DecodeError("the reason for leaving is unknown");
  return { id, reason };
}
