import { isAlias, isMap, isNode, isScalar, isSeq, type YAMLMap } from "yaml";
import { MAX_ALIASED_VALUES } from "./limits.ts";
import { quote } from "./problems.ts";
import { isObject } from "./schema/read.ts";

/**
 * Turns YAML nodes into plain data. The library's own conversion limits how often an anchor is used,
 * which stops honest files too. This one limits what the aliases add up to.
 */
export function plainValueOf(
  root: unknown,
  refuseAt: (offset: number, message: string, fix?: string) => never,
): unknown {
  const anchors = new Map<string, { value: unknown; size: number }>();
  let written = 0;
  let aliased = 0;

  function refuse(node: unknown, message: string, fix: string): never {
    return refuseAt((isNode(node) && node.range?.[0]) || 0, message, fix);
  }

  function convert(node: unknown): unknown {
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor)
        refuse(node, `the alias ${quote(node.source)} has no anchor above it`, "Put text in quotes.");
      aliased += anchor.size;
      if (aliased <= MAX_ALIASED_VALUES) return anchor.value;
      refuse(node, `aliases expand to more than ${MAX_ALIASED_VALUES} values`, "Use NPC types or `count`.");
    }
    const before = written++ + aliased;
    const value = isMap(node) ? objectOf(node) : isSeq(node) ? node.items.map(convert) : scalarOf(node);
    if (isNode(node) && node.anchor) anchors.set(node.anchor, { value, size: written + aliased - before });
    return value;
  }

  function objectOf(map: YAMLMap): object {
    const entries = new Map<string, unknown>();
    const merged: [string, unknown][] = [];
    for (const { key, value } of map.items) {
      if (!isScalar(key)) refuse(key ?? map, "a key must be plain text", "Check the brackets and commas.");
      const name = key.source ?? String(key.value);
      if (entries.has(name)) refuse(key, `the key ${quote(name)} is given twice`, "Keep one of them.");
      if (name !== "<<" || key.type !== "PLAIN") {
        entries.set(name, convert(value));
        continue;
      }
      for (const base of [convert(value)].flat().reverse()) {
        if (!isObject(base)) refuse(key, '"<<" merges only keys with values', "Give it an alias of those.");
        for (const entry of Object.entries(base)) merged.push(entry);
      }
    }
    return Object.fromEntries([...merged, ...entries]);
  }

  return convert(root);
}

/** Tags such as `!!timestamp` make objects that JSON cannot hold, so those stay text. */
function scalarOf(node: unknown): unknown {
  if (!isScalar(node)) return null;
  return typeof node.value === "object" && node.value !== null ? node.source : node.value;
}
