import { reject } from "../../../libs/protocol/commands.ts";
import { idOf } from "../../../libs/protocol/ids.ts";
import type { Outcome, ViewRequest } from "../../../libs/protocol/socket-messages.ts";
import { quote } from "../../../libs/world/problems.ts";
import { Commander } from "../commands.ts";
import type { Aim } from "../mirror/eye.ts";
import { zoneNamed } from "../zones.ts";
import { Closing } from "./closing.ts";
import type { Guest, Request, Seat } from "./guest.ts";
import type { Hub } from "./hub.ts";

/** A client without a unit: a spectator, or a game server, which may also command. */
export class Onlooker implements Guest {
  readonly #hub: Hub;
  readonly #seat: Seat;
  readonly #commander: Commander | null;
  /** The latest request for a view. One that has waited for the world gives way to a later one. */
  #wanted: ViewRequest | null = null;

  constructor(hub: Hub, seat: Seat, isServer: boolean) {
    this.#hub = hub;
    this.#seat = seat;
    this.#commander = isServer ? new Commander(hub.context) : null;
  }

  async arrive(): Promise<null> {
    return null;
  }

  handle(request: Request): void {
    const { id } = request;
    if (request.type === "view") {
      if (this.#seat.admits(id)) this.#answer(id, this.#look(request.view));
    } else if (request.type === "command") {
      this.#answer(id, this.#command(request.command, request.key));
    } else {
      for (const [index, command] of request.commands.entries()) {
        this.#answer(id + index, this.#command(command, request.key && `${request.key}/${index}`));
      }
    }
  }

  restart(): void {
    this.#checkZone();
  }

  bereave(): void {
    this.#checkZone();
  }

  step(): void {}
  depart(): void {}

  #checkZone(): void {
    const { aim } = this.#seat.eye;
    if (aim && "zone" in aim && !zoneNamed(this.#hub.context.router.content, aim.zone)) {
      this.#seat.fail(new Closing("removed", `the zone ${quote(aim.zone)} was edited out of the world`));
    }
  }

  #answer(id: number, outcome: Promise<Outcome>): void {
    outcome.then((known) => this.#seat.answer(id, known)).catch((error) => this.#seat.fail(error));
  }

  async #command(raw: unknown, key: string | undefined): Promise<Outcome> {
    if (!this.#commander) return { ok: false, code: "forbidden", reason: "a spectator cannot command" };
    const zone = this.#seat.eye.zone ?? this.#hub.context.router.content.zones[0].name;
    return this.#commander.send(raw, zone, key);
  }

  async #look(view: ViewRequest): Promise<Outcome> {
    this.#wanted = view;
    const aim = await this.#aimFor(view);
    if ("ok" in aim) return aim;
    if (this.#wanted === view) this.#seat.eye.aim = aim;
    return { ok: true, tick: this.#hub.mirror.tick };
  }

  async #aimFor(view: ViewRequest): Promise<Aim | Outcome> {
    const { router, limits } = this.#hub.context;
    const isWhole = "zone" in view && !view.at;
    const radius = isWhole ? Number.POSITIVE_INFINITY : view.radius;
    if (!this.#commander && (radius ?? 0) > limits.spectatorRadius) {
      return reject("invalid", `a spectator needs a place and a radius of at most ${limits.spectatorRadius}`);
    }
    if ("zone" in view) {
      const [x, y] = view.at ?? [0, 0];
      if (zoneNamed(router.content, view.zone)) return { zone: view.zone, x, y, radius };
      return reject("invalid", `there is no zone ${quote(view.zone)}`);
    }
    const unit = idOf(view.follow);
    // While the world cannot say, the eye goes on searching.
    const isGone = !this.#hub.mirror.units.has(unit) && (await router.inspect(unit).catch(() => {})) === null;
    return isGone ? reject("gone", `there is no unit ${quote(view.follow)}`) : { unit, radius };
  }
}
