import { unbind } from "../../sim/bonds.ts";
import type { World } from "../../sim/world.ts";
import type { Report } from "./report.ts";
import type { Resident } from "./salvage.ts";

/** Summons and helpers go with their owner and take its faction, and an owner forgets those that went. */
export function mendBonds(world: World, residents: Map<number, Resident>, report: Report): void {
  const bound = [...residents.values()].filter(({ unit }) => unit.ties.bond);
  // A summon may have summons of its own.
  for (let size = -1; size !== residents.size; ) {
    size = residents.size;
    for (const resident of bound) {
      const { unit } = resident;
      const owner = residents.get(unit.ties.bond?.owner ?? 0)?.unit;
      if (!owner && residents.delete(unit.id)) report.removed(resident, "owner-left");
      if (!owner || owner.spawn.faction === unit.spawn.faction) continue;
      unit.spawn = world.spawns.changed(unit.spawn, { faction: owner.spawn.fields.faction });
    }
  }
  for (const { unit } of residents.values()) {
    const { summons, helpers } = unit.ties;
    for (const id of [...summons, ...helpers]) if (!residents.has(id)) unbind(unit, id);
  }
}
