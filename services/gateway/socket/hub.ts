import { encodeMessage, type Input, subjects } from "../../../libs/protocol/messages.ts";
import { TICK_MS } from "../../../libs/protocol/time.ts";
import type { Auth } from "../auth.ts";
import type { Context } from "../context.ts";
import { Mirror } from "../mirror/mirror.ts";
import { Closing } from "./closing.ts";
import { Connection } from "./connection.ts";
import type { Outbox, Socket } from "./outbox.ts";
import { Pace } from "./pace.ts";
import type { Player } from "./player.ts";

/** All the connections of a gateway, the mirror that they share, and the beat that drives them. */
export class Hub {
  readonly context: Context;
  readonly auth: Auth;
  readonly connections = new Set<Connection>();
  readonly pace = new Pace();
  mirror: Mirror;
  /** The time of the last step, which is exact enough for most, and cheaper than the clock. */
  nowMs: number;
  readonly #players = new Map<number, Player>();
  readonly #inputs = new Map<number, Input[]>();
  readonly #unflushed: Outbox[] = [];
  #isFlushDue = false;
  #lastSession = 0;
  #stopBeat: () => void;

  constructor(context: Context, auth: Auth) {
    const { router, clock } = context;
    this.context = context;
    this.auth = auth;
    this.mirror = new Mirror(context);
    this.nowMs = clock.nowMs();
    this.#stopBeat = clock.after(TICK_MS, () => this.#step());
    router.onChange(() => this.#restart());
    router.onReceipt((receipt) => this.#players.get(receipt.unit)?.receive(receipt, clock.nowMs()));
  }

  accept(socket: Socket): Connection {
    const connection = new Connection(this, socket);
    const { connections: most } = this.context.limits;
    if (this.connections.size < most) this.connections.add(connection);
    else connection.fail(new Closing("unavailable", `this gateway is full, at ${most} connections`));
    return connection;
  }

  /** Gives a unit's receipts to a player, in place of any earlier login here. */
  claim(player: Player): void {
    const earlier = this.#players.get(player.unit);
    this.#players.set(player.unit, player);
    if (earlier !== player) earlier?.replace();
  }

  disclaim(player: Player): void {
    if (this.#players.get(player.unit) === player) this.#players.delete(player.unit);
  }

  /** The store's time, which all gateways share. No two logins here get the same. */
  nextSession(): number {
    const { router } = this.context;
    const storeMs = Math.floor((router.survey?.world?.originMs ?? 0) + router.worldMs());
    this.#lastSession = Math.max(storeMs, this.#lastSession + 1);
    return this.#lastSession;
  }

  /** Inputs that come in together go to their region in one message. */
  forward(region: number, inputs: readonly Input[]): void {
    if (inputs.length === 0) return;
    const batch = this.#inputs.get(region) ?? [];
    batch.push(...inputs);
    this.#inputs.set(region, batch);
    this.#scheduleFlush();
  }

  /** It is sent once the frames that have already arrived are read, so a busy gateway sends fewer, larger messages. */
  flushSoon(outbox: Outbox): void {
    outbox.isQueued = true;
    this.#unflushed.push(outbox);
    this.#scheduleFlush();
  }

  close(): void {
    this.#stopBeat();
    for (const connection of this.connections)
      connection.fail(new Closing("restarting", "this gateway is stopping"));
    this.#flush();
    this.mirror.close();
  }

  #scheduleFlush(): void {
    if (!this.#isFlushDue) setImmediate(() => this.#flush());
    this.#isFlushDue = true;
  }

  #flush(): void {
    const { bus, router } = this.context;
    this.#isFlushDue = false;
    for (const [region, inputs] of this.#inputs) {
      const message = encodeMessage(router.generation ?? "", {
        kind: "inputs",
        replyTo: router.replyTo,
        inputs,
      });
      bus.publish(subjects.region(region), message);
    }
    this.#inputs.clear();
    for (const outbox of this.#unflushed.splice(0)) if (outbox.isQueued) outbox.flush();
  }

  #step(): void {
    const { clock, router } = this.context;
    this.#stopBeat = clock.after(TICK_MS, () => this.#step());
    this.pace.observe(clock.nowMs() - this.nowMs - TICK_MS, this.connections.size);
    this.nowMs = clock.nowMs();
    const worldMs = router.worldMs();
    for (const connection of this.connections) connection.step(this.nowMs, worldMs);
    this.mirror.step(this.nowMs);
  }

  #restart(): void {
    this.mirror.close();
    this.mirror = new Mirror(this.context);
    this.#inputs.clear();
    for (const connection of this.connections) connection.restart();
  }
}
