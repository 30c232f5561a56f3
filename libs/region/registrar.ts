import { registrarOf } from "../protocol/atlas.ts";
import {
  type Answer,
  type Command,
  NAME_TAKEN,
  NO_SUCH_UNIT,
  reject,
  type SpawnCommand,
  type SummonCommand,
} from "../protocol/commands.ts";
import { childId, idOf, NOBODY } from "../protocol/ids.ts";
import type { Finding, Message, Request } from "../protocol/messages.ts";
import { ticksOf } from "../protocol/time.ts";
import type { Effect } from "../sim/effects.ts";
import { unborn } from "../sim/summons.ts";
import { newUnit, type Order, refOf, type Unit } from "../sim/unit/unit.ts";
import type { World } from "../sim/world.ts";
import { addresseeOf } from "./addressing.ts";
import type { Ledger } from "./ledger.ts";
import { type Answered, type Move, NOWHERE } from "./letters.ts";
import type { Machine, Output } from "./machine.ts";
import type { Mailbox } from "./mailbox.ts";
import { misfitOf } from "./misfit.ts";
import { Replies } from "./replies.ts";
import type { RegionState } from "./state.ts";

/** More requests in one tick are dropped, and their senders repeat them. */
const MAX_REQUESTS = 4096;
/** Past `busy`, commands are refused. A refusal is remembered too, so past `full` they are dropped. */
const MAX_TICKETS = { busy: 250_000, full: 300_000 };
/** A refusal need only outlast the copies of its request. */
const KEEP_BUSY_TICKS = ticksOf(60_000);
const SWEEP_TICKS = 200;

const BUSY = reject("busy", "too many commands are waiting");

function isBusy(answer: Answer | null): boolean {
  return answer?.ok === false && answer.code === "busy";
}

/** A sender's keys count up, so summons that came by different registrars keep the order they were sent in. */
function bySending({ key: a }: Order, { key: b }: Order): number {
  return a.length - b.length || (a < b ? -1 : +(a > b));
}

/** Knows where each of its units is. It keeps names unique, numbers commands, and remembers their answers. */
export class Registrar implements Machine {
  readonly state: RegionState;
  readonly neighbours = [];
  readonly unitCount = 0;
  readonly load = 1;
  private readonly world: World;
  private readonly ledger: Ledger;
  private readonly mail: Mailbox;
  private readonly replies = new Replies();
  private requests: Request[] = [];
  private tick = 0;
  private sweepTick = 0;

  constructor(world: World, state: RegionState, ledger: Ledger) {
    this.world = world;
    this.state = state;
    this.ledger = ledger;
    this.mail = state.mail;
  }

  receive(message: Message): void {
    if (message.kind === "post") this.mail.receive(message);
    if (message.kind === "request" && this.requests.length < MAX_REQUESTS) this.requests.push(message);
  }

  step(tick: number, mustSnapshot: boolean): Output {
    this.tick = tick;
    const mail = this.mail.take(tick).map(({ letters }) => letters);
    // Moves come first, so that all else is sent to where the units will be in the next tick.
    for (const { moves } of mail) for (const move of moves) this.note(move);
    for (const { units } of mail) for (const unit of units) this.admit(unit);
    for (const { answers } of mail) for (const answered of answers) this.settle(answered);
    for (const { effects } of mail) for (const effect of effects) this.forwardEffect(effect);
    for (const order of mail.flatMap(({ orders }) => orders).sort(bySending)) this.forwardOrder(order);
    for (const request of this.requests.splice(0)) this.accept(request);
    if (tick >= this.sweepTick) {
      this.ledger.sweep(tick);
      this.sweepTick = tick + SWEEP_TICKS;
    }
    const entry = this.state.seal(tick, mustSnapshot);
    return { entry, events: [], frame: null, posts: this.mail.posts(tick), replies: this.replies.take() };
  }

  takeResyncs(): number[] {
    return [];
  }

  fullFrame(): null {
    return null;
  }

  inquire(unit: number): Finding | null {
    const isUnknown = registrarOf(unit) === this.state.region && this.ledger.find(unit) === null;
    return isUnknown ? { kind: "finding", unit, details: null } : null;
  }

  /** Moves come from many regions, so an old one may be late. */
  private note({ unit, region, hops }: Move): void {
    const known = this.ledger.find(unit);
    if (region === NOWHERE) this.ledger.delete(unit, hops);
    else if (known && hops > known.hops) this.ledger.set(unit, { ...known, region, hops });
  }

  private admit(unit: Unit): void {
    if (!unit.transit || this.ledger.find(unit.id)) return;
    const { hops, orders } = this.ledger.fresh;
    Object.assign(unit, { hops, orders });
    this.ledger.set(unit.id, { region: unit.transit.region, hops, orders });
    this.mail.to(unit.transit.region).units.push(unit);
  }

  /** Mail for a unit that is not yet anywhere goes round by this registrar until it is. */
  private addressOf(region: number): number {
    return region === NOWHERE ? this.state.region : region;
  }

  private forwardEffect(effect: Effect): void {
    const known = this.ledger.find(effect.target);
    if (!known) return;
    const address = this.addressOf(known.region);
    // A summon seeks again and again, which would fill the mail to a zone that nobody hosts.
    if (effect.kind === "seek" && this.mail.channel(address).isBusy) return;
    this.mail.to(address).effects.push(effect);
  }

  private forwardOrder(order: Order): void {
    const known = this.ledger.find(order.unit);
    if (!known && order.registrar === this.state.region)
      return this.settle({ key: order.key, answer: NO_SUCH_UNIT });
    if (!known)
      return void this.mail.to(order.registrar).answers.push({ key: order.key, answer: NO_SUCH_UNIT });
    const number = order.number || known.orders + 1;
    if (order.number === 0) this.ledger.set(order.unit, { ...known, orders: number });
    this.mail.to(this.addressOf(known.region)).orders.push({ ...order, number });
  }

  private settle({ key, answer }: Answered): void {
    const ticket = this.ledger.tickets.get(key);
    if (!ticket || ticket.answer) return;
    if (!answer.ok && ticket.reserved !== NOBODY) this.ledger.delete(ticket.reserved, 0);
    const untilTick = isBusy(answer) ? this.tick + KEEP_BUSY_TICKS : ticket.untilTick;
    this.ledger.setTicket({ ...ticket, answer, untilTick });
    this.reply(ticket.replyTo, key, answer);
  }

  private reply(replyTo: string, key: string, answer: Answer): void {
    this.replies.to(replyTo).answers.push({ key, answer });
  }

  private accept({ key, keepMs, askedMs, replyTo, command }: Request): void {
    const { tickets } = this.ledger;
    const earlier = tickets.get(key);
    // After `busy` the same key may try again, but a late copy of the try that was refused may not.
    if (earlier && !(isBusy(earlier.answer) && askedMs > earlier.askedMs)) {
      if (earlier.answer) this.reply(replyTo, key, earlier.answer);
      return;
    }
    // The ticket of so old a request may have been swept.
    if (ticksOf(askedMs + keepMs) < this.tick || tickets.size >= MAX_TICKETS.full) return;
    const untilTick = this.tick + ticksOf(keepMs);
    this.ledger.setTicket({ key, replyTo, askedMs, untilTick, answer: null, reserved: NOBODY });
    const misfit = misfitOf(this.world, command);
    if (misfit) return this.settle({ key, answer: misfit });
    const id = addresseeOf(command, key);
    const isJammed = this.mail.channel(this.firstStop(id, command)).isBusy;
    if (isJammed || tickets.size > MAX_TICKETS.busy) this.settle({ key, answer: BUSY });
    else this.dispatch(id, key, command);
  }

  private dispatch(id: number, key: string, command: Command): void {
    if ("unit" in command)
      return this.forwardOrder({ unit: id, number: 0, key, registrar: this.state.region, command });
    const name = command.do === "summon" ? command.name : command.spawn.name;
    if (name !== undefined && this.ledger.find(id)) {
      this.settle({ key, answer: NAME_TAKEN });
    } else if (command.do === "summon") this.reserve(this.unused(id), key, command);
    else this.spawn(this.unused(id), key, command);
  }

  private firstStop(id: number, command: Command): number {
    if ("unit" in command) return this.addressOf(this.ledger.find(id)?.region ?? NOWHERE);
    if (command.do === "summon") return registrarOf(idOf(command.by));
    return this.world.zone(command.zone).layout.regionAt(...(command.spawn.at ?? [0, 0]));
  }

  /** A key may be used again once it has expired, while the unit that it made lives on. */
  private unused(id: number): number {
    let next = id;
    while (this.ledger.find(next) || registrarOf(next) !== this.state.region) next = childId(next, 0);
    return next;
  }

  private spawn(id: number, key: string, { zone, spawn: spec }: SpawnCommand): void {
    const home = spec.at ?? [0, 0];
    const unit = newUnit({ id, name: spec.name ?? null, home }, this.world.spawns.of({ zone, spec }));
    this.admit(unborn(this.world.zone(zone), this.tick, unit, home));
    this.settle({ key, answer: { ok: true, tick: this.tick + 1, units: [refOf(unit)] } });
  }

  /** The name is set aside first, so that the owner never dismisses a summon for one that then fails. */
  private reserve(id: number, key: string, command: SummonCommand): void {
    const { fresh, tickets } = this.ledger;
    const ticket = tickets.get(key);
    if (ticket) this.ledger.setTicket({ ...ticket, reserved: id });
    this.ledger.set(id, { region: NOWHERE, ...fresh });
    const owner = idOf(command.by);
    const order = {
      unit: owner,
      number: 0,
      key,
      registrar: this.state.region,
      command,
      reserved: { id, ...fresh },
    };
    this.mail.to(registrarOf(owner)).orders.push(order);
  }
}
