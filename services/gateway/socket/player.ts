import { type Command, type Rejection, reject, type UnitCommand } from "../../../libs/protocol/commands.ts";
import { idOf } from "../../../libs/protocol/ids.ts";
import type { Receipt } from "../../../libs/protocol/messages.ts";
import { type CloseReason, type Outcome, PLAYER_VERBS } from "../../../libs/protocol/socket-messages.ts";
import type { WorldContent } from "../../../libs/sim/content.ts";
import { isObject } from "../../../libs/world/schema/read.ts";
import type { Identity } from "../auth.ts";
import { validate } from "../commands.ts";
import { zoneNamed } from "../zones.ts";
import { Closing } from "./closing.ts";
import type { Guest, Request, Seat } from "./guest.ts";
import type { Hub } from "./hub.ts";
import { Login } from "./login.ts";

function forbidden(reason: string): Outcome {
  return { ok: false, code: "forbidden", reason };
}

/** A client with one unit of its own. */
export class Player implements Guest {
  readonly unit: number;
  readonly #hub: Hub;
  readonly #seat: Seat;
  readonly #name: string;
  #join: unknown;
  #isRejoining = false;
  #login: Login | null = null;
  #departure: CloseReason | "lost" | null = null;

  constructor(hub: Hub, seat: Seat, { name, join = {} }: Identity) {
    if (typeof name !== "string")
      throw new Closing("unauthorized", "a player needs a name: the token's sub, or in dev the hello's name");
    this.#hub = hub;
    this.#seat = seat;
    this.#name = name;
    this.#join = join;
    this.unit = idOf(name);
  }

  async arrive(): Promise<number> {
    const { router, limits } = this.#hub.context;
    const { mirror } = this.#hub;
    const command = joining(this.#name, this.#join, router.content);
    const answer = "ok" in command ? command : await router.command(command).catch(unanswered);
    if (!answer.ok && answer.code !== "name-taken" && answer.code !== "invalid")
      throw new Closing("unavailable", answer.reason);
    // A unit that is in the world is taken over, even if an edit has since walled in the place where it joined.
    if (!answer.ok && !(await this.#isStillThere())) {
      if (answer.code === "invalid") this.#forgetJoin(answer.reason);
      return this.#departure ? this.unit : this.arrive();
    }
    // After a change of generation, a later call has taken over.
    if (mirror !== this.#hub.mirror) return this.unit;
    this.#login ??= new Login(this.unit, this.#hub.nextSession(), limits);
    if (this.#departure) {
      if (answer.ok) this.depart(this.#departure);
    } else {
      this.#hub.claim(this);
      this.#seat.eye.aim = { unit: this.unit, radius: this.#seat.hello.radius, isPlayer: true };
    }
    return this.unit;
  }

  handle(request: Request): void {
    const seat = this.#seat;
    const { id } = request;
    if (!seat.admits(id)) return;
    const command =
      request.type === "command"
        ? this.#read(request.command)
        : forbidden(`a player cannot send a ${request.type}`);
    if ("ok" in command) seat.answer(id, command);
    else if (this.#login) this.#login.submit(command, (outcome) => seat.answer(id, outcome));
    else seat.answer(id, reject("busy", "the player is rejoining"));
    this.step(this.#hub.context.clock.nowMs());
  }

  step(nowMs: number): void {
    const { region } = this.#seat.eye;
    if (region !== null && this.#login) this.#hub.forward(region, this.#login.due(region, nowMs));
  }

  receive(receipt: Receipt, nowMs: number): void {
    if (this.#login?.receive(receipt, nowMs) === false) this.replace();
    else this.step(nowMs);
  }

  replace(): void {
    this.#seat.fail(new Closing("replaced", "this player has logged in elsewhere"));
  }

  restart(): void {
    this.#login?.doubt();
    this.#isRejoining = true;
    this.arrive().catch((error) => this.#seat.fail(error));
  }

  bereave(): void {
    // A unit that goes before it has heard of this login was on its way out from the last one.
    if (this.#login?.isAccepted && !this.#login.isInDoubt) {
      return this.#seat.fail(new Closing("removed", "the player's unit was removed"));
    }
    this.#login?.abandon();
    this.#login = null;
    this.restart();
  }

  depart(reason: CloseReason | "lost"): void {
    const { clock, limits, router } = this.#hub.context;
    this.#departure = reason;
    this.#hub.disclaim(this);
    if (!this.#login || reason === "replaced" || reason === "removed") return;
    // A client that is on its way to another gateway walks on. Any other has nobody to steer it.
    if (reason !== "restarting" && reason !== "left") this.#login.submit({ do: "stop", unit: this.unit });
    this.step(clock.nowMs());
    if (reason === "restarting") return;
    const afterMs = reason === "left" ? 0 : limits.graceMs;
    // If this fails, the last heartbeat removes the unit a little later.
    router.command({ do: "remove", unit: this.unit, afterMs, session: this.#login.session }).catch(() => {});
  }

  /** A client that is already playing is not at fault, so it starts from the usual place instead. */
  #forgetJoin(reason: string): void {
    if (!this.#isRejoining) throw new Closing("forbidden", reason);
    this.#join = {};
    this.#isRejoining = false;
  }

  async #isStillThere(): Promise<boolean> {
    const found = await this.#hub.context.router.inspect(this.unit).catch(unanswered);
    if (found && found.npc !== null) throw new Closing("forbidden", "an NPC has that name");
    return found !== null;
  }

  #read(raw: unknown): UnitCommand | Outcome {
    const { content } = this.#hub.context.router;
    if (isObject(raw) && !PLAYER_VERBS.some((verb) => verb === raw.do))
      return forbidden(`a player may only ${PLAYER_VERBS.join(", ")}`);
    const own = isObject(raw) ? { ...raw, unit: raw.unit ?? this.#name } : raw;
    const command = validate(own, content, content.zones[0].name) as UnitCommand | Outcome;
    if ("ok" in command || idOf(command.unit) === this.unit) return command;
    return forbidden("a player commands only its own unit");
  }
}

function unanswered(): never {
  throw new Closing("unavailable", "the world does not answer");
}

function joining(name: string, join: unknown, world: WorldContent): Command | Rejection {
  if (!isObject(join)) return reject("invalid", "join must be an object");
  const zone = String(join.zone ?? world.zones[0].name);
  const at = join.at ?? (join.area ? undefined : zoneNamed(world, zone)?.start);
  return validate({ ...join, do: "join", name, at, count: undefined }, world, zone);
}
