import type { WorldContent } from "../sim/content.ts";

export const MANIFEST_VERSION = 1;
const MAX_DIFFERENCES_NAMED = 8;

/** Describes a world's content, part by part. Equal content gives equal text. */
export function manifestOf({ fingerprints }: WorldContent): string {
  const parts = Object.entries(fingerprints).sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify({ version: MANIFEST_VERSION, parts });
}

export function fingerprintsIn(manifest: string): Record<string, string> {
  return Object.fromEntries(JSON.parse(manifest).parts);
}

/** What differs between two manifests, such as `npc wolf differs`. */
export function differences(stored: string, own: string): string[] {
  const [theirs, ours] = [stored, own].map((text) => new Map(Object.entries(fingerprintsIn(text))));
  const named = [...new Set([...theirs.keys(), ...ours.keys()])]
    .filter((part) => theirs.get(part) !== ours.get(part))
    .map((part) => `${part} ${!theirs.has(part) ? "is new" : ours.has(part) ? "differs" : "is missing"}`);
  const more = named.length - MAX_DIFFERENCES_NAMED;
  return more > 0 ? [...named.slice(0, MAX_DIFFERENCES_NAMED), `and ${more} more`] : named;
}
