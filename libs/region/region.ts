import type { Frame } from "../protocol/frame.ts";
import type { Finding, Message } from "../protocol/messages.ts";
import { resumeTimers } from "../sim/outage.ts";
import { detailsOf } from "../sim/reports.ts";
import { Scene } from "../sim/scene.ts";
import { isPresent } from "../sim/turn.ts";
import { copyOf } from "../sim/unit/parts.ts";
import type { Unit } from "../sim/unit/unit.ts";
import { View } from "../sim/view/view.ts";
import type { World, Zone } from "../sim/world.ts";
import { Border } from "./border.ts";
import { areaAround, Ghosts, slotsPerUnit } from "./ghosts.ts";
import { Inbox } from "./inbox.ts";
import type { Machine, Output } from "./machine.ts";
import type { Delivery } from "./mailbox.ts";
import type { Interior } from "./phases/interior.ts";
import { receive } from "./phases/receive.ts";
import { show } from "./phases/show.ts";
import { think } from "./phases/think.ts";
import type { Probe } from "./probe.ts";
import { Publisher } from "./publisher.ts";
import { Replies } from "./replies.ts";
import { Resolver } from "./resolve.ts";
import { Roster } from "./roster.ts";
import { sortedBy } from "./sorted.ts";
import type { RegionState } from "./state.ts";

/** A turn costs about as much as keeping this many units. */
const LOAD_OF_A_TURN = 100;
const LOAD_SMOOTHING = 1 / 100;
/** A longer gap between steps is an outage, as a failover is. A shorter one is a late shard skipping ticks. */
const OUTAGE_TICKS = 60;

/** Row by row, in squares of 16 tiles. */
function placeOrder({ fromX, fromY }: Unit): number {
  return (Math.max(fromY, 0) >> 12) * 2 ** 13 + (Math.max(fromX, 0) >> 12);
}

/** A square of a zone. `step` runs the phases of one tick. */
export class Region implements Machine, Interior {
  readonly state: RegionState;
  readonly scene: Scene;
  readonly border: Border;
  readonly roster: Roster;
  readonly ghosts: Ghosts;
  readonly publisher: Publisher;
  probe: Probe | undefined;
  private readonly resolver: Resolver;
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
    view.slots.reserve(Math.ceil(state.units.length * slotsPerUnit(zone, state.region)));
    // Units that are close on the map are needed together, so their rows and copies go close in memory.
    for (const unit of sortedBy(state.units as Unit[], placeOrder).map((loaded) => copyOf(loaded))) {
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
    const { scene, state, roster, probe } = this;
    probe?.began();
    scene.begin(tick);
    if (!this.hasStepped || tick - state.tick > OUTAGE_TICKS) this.resume(tick);
    const deliveries = receive(this);
    probe?.finished("receive");
    this.resolve(deliveries);
    probe?.finished("resolve");
    think(this);
    probe?.finished("think");
    const changed = show(this);
    this.turnsPerTick += (roster.touched.length - this.turnsPerTick) * LOAD_SMOOTHING;
    roster.endTick();
    probe?.finished("view");
    const frame = this.publisher.frame(tick, changed, scene.events, roster.size);
    const entry = state.seal(tick, mustSnapshot);
    probe?.finished("encode");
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
      this.roster.schedule(unit, tick);
    }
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
}
