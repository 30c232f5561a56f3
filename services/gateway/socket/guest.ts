import type { ClientMessage, Hello, Outcome } from "../../../libs/protocol/socket-messages.ts";
import type { Eye } from "../mirror/eye.ts";
import type { Closing } from "./closing.ts";

export type Request = Extract<ClientMessage, { type: "command" | "batch" | "view" }>;

/** What a guest may ask of its connection. */
export interface Seat {
  readonly eye: Eye;
  readonly hello: Hello;
  answer(id: number, outcome: Outcome): void;
  /** Whether a request is within the rate for players and spectators. If not, it has been answered. */
  admits(id: number): boolean;
  /** Anything but a `Closing` is a fault of ours. */
  fail(error: Closing | unknown): void;
}

/** The part of a connection that depends on its role. */
export interface Guest {
  /** Before the welcome. Gives the id of the guest's own unit, if it has one. */
  arrive(): Promise<number | null>;
  handle(request: Request): void;
  step(nowMs: number): void;
  /** The world has a new generation, and the seat a new eye. */
  restart(): void;
  /** The unit that the eye follows is no more. */
  bereave(): void;
  depart(reason: Closing["reason"] | "lost"): void;
}
