import { registrarOf } from "../protocol/atlas.ts";
import { xAt, yAt } from "../protocol/segment.ts";
import { TICK_MS } from "../protocol/time.ts";
import { keyOf } from "../sim/unit/spawns.ts";
import { isPlayer, newUnit, type Unit } from "../sim/unit/unit.ts";
import type { World, Zone } from "../sim/world.ts";
import { RegionState } from "./state.ts";

/** A region as `store.install` takes it. */
export interface Snapshot {
  readonly snapshot: Uint8Array;
  readonly tick: number;
  readonly units: number;
  readonly load: number;
}

/** Every unit that a zone declares, as it starts out. */
export function* declaredUnits(world: World, zone: Zone): Generator<Unit> {
  for (const declared of zone.spawns) {
    const spawn = world.spawns.declared(keyOf(declared));
    for (const member of world.spawns.members(spawn)) {
      const unit = newUnit(member, spawn);
      // Asleep from the start, so that a huge world does not think once merely to doze off.
      if (zone.alwaysAwake) unit.thinkTick = 1;
      else if (!isPlayer(unit)) unit.attention = "asleep";
      yield unit;
    }
  }
}

export function emptyStates(world: World): RegionState[] {
  return Array.from({ length: world.atlas.regionCount }, (_, region) => new RegionState(world, region));
}

/** Puts a unit into the region where it is in a tick, and tells its registrar. One in transit lands by mail. */
export function place(states: readonly RegionState[], zone: Zone, unit: Unit, tick: number): void {
  const region = zone.layout.regionAt(xAt(unit, tick * TICK_MS), yAt(unit, tick * TICK_MS));
  unit.transit &&= { ...unit.transit, tick, region };
  (unit.transit ? states[region].mail.to(region) : states[region]).units.push(unit);
  states[registrarOf(unit.id)].ledger?.put(unit.id, { region, hops: unit.hops, orders: unit.orders });
}

export function snapshotsOf(states: readonly RegionState[], tick: number): Snapshot[] {
  return states.map((state) => {
    state.mail.seal(tick);
    const { bytes } = state.journal.append(state, true);
    return { snapshot: bytes, tick, units: state.units.length, load: Math.max(state.units.length, 1) };
  });
}

/** A new world at tick 0, region by region. */
export function foundWorld(world: World): Snapshot[] {
  const states = emptyStates(world);
  for (const zone of world.zones.values())
    for (const unit of declaredUnits(world, zone)) place(states, zone, unit, 0);
  return snapshotsOf(states, 0);
}
