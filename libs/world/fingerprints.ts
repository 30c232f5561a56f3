import { createHash } from "node:crypto";
import type { WorldContent } from "../sim/content.ts";
import { LAYOUT, mapPart, shapesOf } from "../sim/layout.ts";
import { isObject } from "./schema/read.ts";
import type { ZoneSite } from "./site.ts";

const DIGEST_CHARACTERS = 16;

/** The order of keys in a file means nothing, so it must not show in a digest. */
function sortKeys(_key: string, value: unknown): unknown {
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}

function digest(parts: Iterable<unknown>): string {
  const hash = createHash("sha256");
  for (const part of parts)
    hash.update(part instanceof Uint8Array ? part : `${JSON.stringify(part, sortKeys)}\n`);
  return hash.digest("hex").slice(0, DIGEST_CHARACTERS);
}

/**
 * Digests what each part means, never how it was written or where its files are. Built-in brains and the
 * defaults of fields stay out, so that a later release of Droveway can host what an earlier one stored.
 */
export function fingerprintsOf(
  { seed, factions, npcs, zones }: Omit<WorldContent, "fingerprints">,
  sites: ReadonlyMap<string, ZoneSite>,
  code: ReadonlyMap<string, unknown>,
): Record<string, string> {
  const parts = new Map<string, readonly unknown[]>([
    ["seed", [seed]],
    ["factions", [factions]],
  ]);
  for (const [name, fields] of npcs) parts.set(`npc ${name}`, [fields]);
  for (const [name, source] of code) parts.set(name, [source]);
  for (const { name, terrain, spawns, regionTiles: _, ...settings } of zones) {
    parts.set(mapPart(name), [terrain.width, sites.get(name)?.map?.grid.tiles]);
    parts.set(
      `spawns of ${name}`,
      spawns.toSorted((a, b) => (a.key < b.key ? -1 : 1)),
    );
    parts.set(`settings of ${name}`, [Object.fromEntries(Object.entries(settings).filter(([, on]) => on))]);
  }
  const digests = [...parts].map(([name, part]) => [name, digest(part)]);
  return Object.fromEntries([...digests, [LAYOUT, JSON.stringify(shapesOf({ zones }))]].sort());
}
