import type { Bus } from "../../libs/ports/bus.ts";
import type { Clock } from "../../libs/ports/clock.ts";
import type { Log } from "../../libs/ports/log.ts";
import type { Store, Survey } from "../../libs/ports/store.ts";
import type { Answer, Command } from "../../libs/protocol/commands.ts";
import type { Ref } from "../../libs/protocol/ids.ts";
import type { Receipt } from "../../libs/protocol/messages.ts";
import type { UnitDetails, UnitSummary } from "../../libs/protocol/reports.ts";
import type { CloseReason, Role } from "../../libs/protocol/socket-messages.ts";
import type { WorldContent } from "../../libs/sim/content.ts";
import type { Limits } from "./limits.ts";

/** What a gateway needs of a `Router`. */
export interface Routing {
  readonly survey: Survey | null;
  readonly generation: string | null;
  readonly content: WorldContent;
  readonly ready: boolean;
  readonly replyTo: string;
  worldMs(): number;
  onChange(listener: () => void): unknown;
  onReceipt(listener: (receipt: Receipt) => void): unknown;
  command(command: Command, key?: string): Promise<Answer>;
  inspect(ref: Ref): Promise<UnitDetails | null>;
  census(): Promise<UnitSummary[]>;
}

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
  readonly router: Routing;
  readonly store: Store;
  readonly bus: Bus;
  readonly clock: Clock;
  readonly log: Log;
  readonly limits: Limits;
  readonly counters: Counters;
}
