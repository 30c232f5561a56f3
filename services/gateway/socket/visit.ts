import { reject } from "../../../libs/protocol/commands.ts";
import {
  type ClientMessage,
  type CloseReason,
  type Hello,
  type Outcome,
  type Role,
  SOCKET_VERSION,
} from "../../../libs/protocol/socket-messages.ts";
import { TICK_MS } from "../../../libs/protocol/time.ts";
import type { Identity } from "../auth.ts";
import { Eye } from "../mirror/eye.ts";
import { Allowance } from "./allowance.ts";
import { Closing } from "./closing.ts";
import type { Guest, Request, Seat } from "./guest.ts";
import type { Hub } from "./hub.ts";
import { Onlooker } from "./onlooker.ts";
import { Outbox, type Socket } from "./outbox.ts";
import { Player } from "./player.ts";

/** Even with no news, a client hears the time this often, and so knows that the gateway lives. */
const KEEPALIVE_MS = 1000;
const LAG_FORGIVEN = 0.1;

/** A client that has said who it is: what it sees, what it is sent, and whether it keeps up. */
export class Visit implements Seat {
  readonly hello: Hello;
  readonly fail: Seat["fail"];
  eye: Eye;
  readonly #hub: Hub;
  readonly #socket: Socket;
  readonly #role: Role;
  readonly #outbox: Outbox;
  readonly #guest: Guest;
  readonly #requests: Allowance;
  #isBehind = false;
  #isOver = false;
  #lagMs = 0;

  constructor(hub: Hub, socket: Socket, hello: Hello, identity: Identity, fail: Seat["fail"]) {
    const { role, isAdmin } = identity;
    this.hello = hello;
    this.fail = fail;
    this.#hub = hub;
    this.#socket = socket;
    this.#role = role;
    this.#requests = new Allowance(hub.context.limits.requestsPerSecond);
    this.#outbox = new Outbox(hub, socket, hello.encoding ?? "json", isAdmin);
    this.eye = this.#openEye();
    this.#guest =
      role === "player" ? new Player(hub, this, identity) : new Onlooker(hub, this, role === "server");
  }

  async welcome(): Promise<void> {
    const unit = await this.#guest.arrive();
    if (this.#isOver) return;
    this.#outbox.own = unit;
    const ms = Math.round(this.#hub.context.router.worldMs());
    this.#outbox.say({
      type: "welcome",
      version: SOCKET_VERSION,
      role: this.#role,
      unit,
      tickMs: TICK_MS,
      ms,
    });
  }

  handle(message: Request | Extract<ClientMessage, { type: "ping" }>): void {
    if (message.type === "ping") this.answer(message.id, { ok: true, tick: this.#hub.mirror.tick });
    else this.#guest.handle(message);
  }

  answer(id: number, outcome: Outcome): void {
    if (!this.#isOver) this.#outbox.ack({ id, ...outcome });
  }

  admits(id: number): boolean {
    const { clock, limits } = this.#hub.context;
    if (this.#requests.take(clock.nowMs())) return true;
    this.answer(id, reject("busy", `more than ${limits.requestsPerSecond} requests a second`));
    return false;
  }

  step(nowMs: number, worldMs: number): void {
    this.#checkBacklog();
    this.eye.step(nowMs, worldMs, this.#isBehind);
    if (this.#isOver) return;
    this.#guest.step(nowMs);
    const gapMs = this.#outbox.hasNews ? this.#hub.pace.gapMs : KEEPALIVE_MS;
    if (nowMs - this.#outbox.sentMs >= gapMs && !this.#isBehind) this.#outbox.flush();
  }

  restart(): void {
    const old = this.eye;
    this.eye = this.#openEye();
    // A player's unit may be missing from the new generation, so it joins before it looks.
    if (this.#role !== "player") this.eye.inherit(old);
    old.close();
    this.#guest.restart();
  }

  end(reason: CloseReason | "lost"): void {
    if (this.#outbox.hasNews) this.#outbox.flush();
    this.#isOver = true;
    this.eye.close();
    this.#guest.depart(reason);
  }

  #openEye(): Eye {
    return new Eye(this.#hub.context, this.#hub.mirror, this.#outbox, () => this.#guest.bereave());
  }

  /** A client that is behind gets no news, so that it costs nothing, and a snapshot once it has caught up. */
  #checkBacklog(): void {
    const { limits, counters } = this.#hub.context;
    const backlog = this.#socket.bufferedAmount;
    if (this.#isBehind) {
      this.#lagMs += TICK_MS;
      if (this.#lagMs > limits.lagMs) throw new Closing("too-slow", "updates are not being read");
      this.#isBehind = backlog > 0;
      if (!this.#isBehind) counters.resyncs++;
    } else {
      this.#lagMs = Math.max(0, this.#lagMs - TICK_MS * LAG_FORGIVEN);
      this.#isBehind = backlog > limits.backlogBytes + this.#outbox.snapshotBytes;
    }
  }
}
