import { REGISTRARS, registrarOf } from "../protocol/atlas.ts";
import type { Frame } from "../protocol/frame.ts";
import type { Finding, Message } from "../protocol/messages.ts";
import { land } from "../sim/life.ts";
import { resumeTimers } from "../sim/outage.ts";
import { detailsOf } from "../sim/reports.ts";
import { REMOVED, Scene } from "../sim/scene.ts";
import { isPresent, takeTurn } from "../sim/turn.ts";
import { refOf, type Unit } from "../sim/unit/unit.ts";
import { View } from "../sim/view/view.ts";
import type { World, Zone } from "../sim/world.ts";
import { Border } from "./border.ts";
import { isWorthStoring } from "./changes.ts";
import { areaAround, Ghosts } from "./ghosts.ts";
import { Inbox } from "./inbox.ts";
import { NOWHERE } from "./letters.ts";
import type { Machine, Output } from "./machine.ts";
import type { Delivery } from "./mailbox.ts";
import { Publisher } from "./publisher.ts";
import { Replies } from "./replies.ts";
import { Resolver } from "./resolve.ts";
import { Roster } from "./roster.ts";
import type { RegionState } from "./state.ts";

/** A turn costs about as much as keeping this many units. */
const LOAD_OF_A_TURN = 100;
const LOAD_SMOOTHING = 1 / 100;

/** A square of a zone. `step` runs the phases of one tick. */
export class Region implements Machine {
  readonly state: RegionState;
  private readonly scene: Scene;
  private readonly border: Border;
  private readonly roster: Roster;
  private readonly ghosts: Ghosts;
  private readonly resolver: Resolver;
  private readonly publisher: Publisher;
  private readonly inbox = new Inbox();
  private readonly replies = new Replies();
  private hasStepped = false;
  private turnsPerTick = 0;

  constructor(world: World, zone: Zone, state: RegionState, epoch: number) {
    const view = new View(areaAround(zone, state.region), state.tick);
    this.state = state;
    this.scene = new Scene(world, zone, view);
    this.scene.begin(state.tick);
    this.border = new Border(this.scene, state.region);
    this.roster = new Roster(this.scene, this.border);
    this.ghosts = new Ghosts(zone, state.region, view, this.roster.units);
    this.resolver = new Resolver(this.scene, state.mail, this.replies);
    this.publisher = new Publisher(state.region, epoch);
    view.slots.reserve(state.units.length);
    for (const unit of state.units as Unit[]) {
      this.roster.add(unit);
      view.show(unit.slot, this.publisher.seen(unit, state.tick));
    }
    state.units = this.roster.units;
  }

  get neighbours(): readonly number[] {
    return this.ghosts.regions;
  }

  get unitCount(): number {
    return this.roster.size;
  }

  get load(): number {
    return Math.round(this.roster.size + this.turnsPerTick * LOAD_OF_A_TURN);
  }

  receive(message: Message): void {
    if (message.kind === "frame") this.ghosts.receive(message);
    else if (message.kind === "post") this.state.mail.receive(message);
    else if (message.kind === "inputs") this.inbox.receive(message);
  }

  step(tick: number, mustSnapshot: boolean): Output {
    const { scene, state, roster } = this;
    scene.begin(tick);
    if (!this.hasStepped) this.resume(tick);
    this.resolve(this.takeMail(tick));
    this.think();
    const changed = this.updateView();
    this.turnsPerTick += (roster.touched.length - this.turnsPerTick) * LOAD_SMOOTHING;
    roster.endTick();
    const frame = this.publisher.frame(tick, changed, scene.events, roster.size);
    const entry = state.seal(tick, mustSnapshot);
    return {
      entry,
      events: scene.events,
      frame,
      posts: state.mail.posts(tick),
      replies: this.replies.take(),
    };
  }

  takeResyncs(): number[] {
    return this.ghosts.takeResyncs();
  }

  fullFrame(): Frame {
    return this.publisher.full(this.state.tick, this.roster.units);
  }

  inquire(id: number): Finding | null {
    const unit = this.roster.find(id);
    return unit
      ? { kind: "finding", unit: id, details: detailsOf(this.scene, unit, this.state.region) }
      : null;
  }

  private resume(tick: number): void {
    this.hasStepped = true;
    const outageTicks = tick - this.state.tick - 1;
    for (const unit of this.roster.units) {
      if (!unit) continue;
      if (outageTicks > 0 && resumeTimers(unit, this.state.tick, outageTicks))
        this.state.changed.set(unit, undefined);
      this.roster.schedule(unit);
    }
  }

  /** The Receive phase. The ghosts come first, since an arrival takes over its ghost's row. */
  private takeMail(tick: number): Delivery[] {
    this.ghosts.update(tick);
    this.scene.isBlind = this.ghosts.isBlind;
    const deliveries = this.state.mail.take(tick);
    for (const { from, letters } of deliveries) for (const unit of letters.units) this.adopt(unit, from);
    return deliveries;
  }

  private adopt(unit: Unit, from: number): void {
    const { scene, state } = this;
    const isHandoff = from !== state.region && from >= REGISTRARS && unit.transit?.kind !== "birth";
    this.roster.add(unit);
    this.roster.touch(unit);
    state.changed.set(unit, undefined);
    land(scene, unit);
    if (!isHandoff) return;
    const inZone = (region: number): number => region - (scene.world.atlas.zoneOf(region)?.first ?? 0);
    scene.emit(unit, { type: "handoff", unit: refOf(unit), from: inZone(from), to: inZone(state.region) });
  }

  private resolve(deliveries: readonly Delivery[]): void {
    const present = (id: number): Unit | undefined => {
      const unit = this.roster.find(id);
      return unit && isPresent(unit) ? unit : undefined;
    };
    for (const [id, agenda] of this.inbox.agendas(deliveries, (id) => present(id) !== undefined)) {
      const unit = present(id);
      if (unit) this.roster.touch(unit);
      if (unit) this.resolver.resolve(unit, agenda);
      else this.resolver.redirect(id, agenda);
    }
  }

  private think(): void {
    const { scene, roster, state } = this;
    roster.touchDue();
    for (let index = 0; index < roster.touched.length; index++) {
      const unit = roster.touched[index];
      const before = roster.before[index];
      const deeds = scene.deeds.length + scene.events.length;
      takeTurn(scene, unit);
      if (unit.state !== REMOVED) this.border.check(unit);
      const hasActed = scene.deeds.length + scene.events.length > deeds;
      if ((hasActed || isWorthStoring(before, unit, scene.tick)) && !state.changed.has(unit)) {
        state.changed.set(unit, before);
      }
    }
    for (const deed of scene.deeds) {
      if ("effect" in deed) state.mail.to(deed.region).effects.push(deed.effect);
      else this.mailNewborn(deed.born, deed.region);
    }
  }

  private mailNewborn(unit: Unit, region: number): void {
    this.state.mail.to(region).units.push(unit);
    if (region >= REGISTRARS) this.report(unit, region);
  }

  private report({ id, hops }: Unit, region: number): void {
    this.state.mail.to(registrarOf(id)).moves.push({ unit: id, region, hops });
  }

  /** Shows what changed, and lets go of the units that leave. Gives those whose entry changed. */
  private updateView(): Unit[] {
    const { scene, roster } = this;
    const changed: Unit[] = [];
    for (const unit of roster.touched) {
      const { transit } = unit;
      if (scene.view.show(unit.slot, this.publisher.seen(unit, scene.tick)) || unit.state === REMOVED) {
        changed.push(unit);
      }
      if (unit.state === REMOVED) this.bury(unit);
      else if (transit && transit.tick < scene.tick) this.handOff(unit, transit.region);
      else {
        if (transit) this.report(unit, transit.region);
        roster.schedule(unit);
      }
    }
    return changed;
  }

  private handOff(unit: Unit, region: number): void {
    this.letGo(unit);
    this.ghosts.keepBetween(unit.slot);
    this.state.mail.to(region).units.push(unit);
  }

  private bury(unit: Unit): void {
    this.letGo(unit);
    this.scene.view.remove(unit.slot);
    this.report(unit, NOWHERE);
    this.resolver.redirect(unit.id, { effects: [], orders: [...unit.ties.held] });
  }

  private letGo(unit: Unit): void {
    this.roster.remove(unit);
    this.state.changed.delete(unit);
    this.state.departed.push(unit.id);
  }
}
