import type { Bus } from "../../libs/ports/bus.ts";
import type { Clock } from "../../libs/ports/clock.ts";
import type { Log } from "../../libs/ports/log.ts";
import type { Store } from "../../libs/ports/store.ts";
import type { CloseReason, Role } from "../../libs/protocol/socket-messages.ts";
import type { Router } from "../../libs/routing/router.ts";
import type { Limits } from "./limits.ts";

/** Plain figures for the metrics to read. All but `clients` only rise. */
export class Counters {
  readonly clients: Record<Role, number> = { player: 0, spectator: 0, server: 0 };
  readonly closes: Partial<Record<CloseReason | "lost", number>> = {};
  bytesSent = 0;
  messagesSent = 0;
  /** Snapshots for clients that fell behind. */
  resyncs = 0;
  /** Requests to regions for a full frame. */
  frameResyncs = 0;
}

/** What every part of a gateway is handed. */
export interface Context {
  readonly router: Router;
  readonly store: Store;
  readonly bus: Bus;
  readonly clock: Clock;
  readonly log: Log;
  readonly limits: Limits;
  readonly counters: Counters;
}
