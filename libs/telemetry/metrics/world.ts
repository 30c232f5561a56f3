import type { StoredRegion, Survey } from "../../ports/store.ts";
import { REGISTRARS } from "../../protocol/atlas.ts";
import type { WorldContent } from "../../sim/content.ts";
import { atlasOf } from "../../sim/layout.ts";
import type { Metrics, Sample } from "./registry.ts";

/** Stands for the zone of the registrars, which have none. No zone can be called that. */
export const NO_ZONE = "(registrars)";

/** What a process knows of the whole cluster. */
interface Outlook {
  readonly ready: boolean;
  readonly content: WorldContent;
  /** Null while it does not serve the stored world. */
  readonly survey: Survey | null;
}

/** Every process reports these, so that they outlast any one. Take the `max` over processes, not the sum. */
export function addWorldMetrics(metrics: Metrics, outlook: () => Outlook): void {
  const byZone = (measure: (regions: readonly StoredRegion[]) => number) => (): Sample[] => {
    const { content, survey } = outlook();
    if (!survey) return [];
    const pools = [{ name: NO_ZONE, first: 0, count: REGISTRARS }, ...atlasOf(content).zones];
    return pools.map(({ name, first, count }) => [name, measure(survey.regions.slice(first, first + count))]);
  };
  metrics.gauge("ready", "1 while /readyz answers 200.", [], () => [[Number(outlook().ready)]]);
  metrics.gauge(
    "world_regions",
    "Regions of the world.",
    ["zone"],
    byZone((regions) => regions.length),
  );
  metrics.gauge(
    "world_unowned_regions",
    "Regions that no shard holds a lease on.",
    ["zone"],
    byZone((regions) => regions.filter(({ owner }) => owner === null).length),
  );
  metrics.gauge(
    "world_units",
    "Units of the world, as their regions last stored.",
    ["zone"],
    byZone((regions) => regions.reduce((sum, { units }) => sum + units, 0)),
  );
  metrics.gauge(
    "world_shards",
    "Shards that hold a lease in the zone.",
    ["zone"],
    byZone((regions) => new Set(regions.flatMap(({ owner }) => owner ?? [])).size),
  );
}
