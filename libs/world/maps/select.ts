import type { Json } from "../../protocol/spawns.ts";
import { type Problem, quote, suggest } from "../problems.ts";
import type { Drawing, Layer, MapObject, Properties, TileKind } from "./drawing.ts";
import type { Selector } from "./rules.ts";

/** In any letter case, with `*` for any run of characters. */
export function fits(pattern: string, name: string): boolean {
  const text = name.trim().toLowerCase();
  const [first, ...pieces] = pattern.trim().toLowerCase().split("*");
  const last = pieces.pop();
  if (last === undefined) return text === first;
  let end = first.length;
  for (const piece of pieces) {
    const start = text.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return text.startsWith(first) && text.slice(end).endsWith(last);
}

/** A layer goes by its own name, by that of any group that holds it, and by `group/layer`. */
export function isOnLayer(pattern: string | undefined, { path }: Pick<Layer, "path">): boolean {
  return pattern === undefined || [...path, path.join("/")].some((name) => fits(pattern, name));
}

/** In any letter case. A class's member is found by its own name too. */
export function propertyIn(properties: Properties, name: string): Json | undefined {
  if (properties.has(name)) return properties.get(name);
  const ending = `.${name.toLowerCase()}`;
  for (const [key, value] of properties) if (`.${key.toLowerCase()}`.endsWith(ending)) return value;
  return undefined;
}

/** Games mark tiles with an empty property too, so all but a plain "no" is a yes. */
function hasProperty(name: string | undefined, own: Properties, layer: Layer): boolean {
  if (name === undefined) return true;
  const value = propertyIn(own, name) ?? propertyIn(layer.properties, name) ?? false;
  return !/^(false|0|no)$/i.test(String(value));
}

function isListed(list: readonly (number | string)[], tile?: TileKind): boolean {
  return list.some((item) =>
    typeof item === "number" ? item === tile?.id : fits(item, tile?.className ?? ""),
  );
}

function isAmongTiles({ tiles, except = [] }: Selector, tile?: TileKind): boolean {
  return (!tiles || isListed(tiles, tile)) && !isListed(except === "first" ? [0] : except, tile);
}

/** By all but `objects`, which a tile can meet only through its parts. */
export function picksTile(rule: Selector, layer: Layer, tile: TileKind): boolean {
  return (
    isOnLayer(rule.layer, layer) &&
    hasProperty(rule.property, tile.properties, layer) &&
    isAmongTiles(rule, tile)
  );
}

export function picksObject(rule: Selector, { layer, classes, properties, tile }: MapObject): boolean {
  const { objects } = rule;
  return (
    (objects === undefined || classes.some((className) => fits(objects, className))) &&
    isOnLayer(rule.layer, layer) &&
    hasProperty(rule.property, properties, layer) &&
    isAmongTiles(rule, tile)
  );
}

function layerNames({ layers, objects }: Drawing): string[] {
  const all = new Set([...layers, ...objects.map((object) => object.layer)]);
  return [...new Set([...all].map(({ path }) => path.join("/")))];
}

const MAX_LAYERS_SHOWN = 64;

export function listLayers(drawing: Drawing): string {
  const names = layerNames(drawing);
  const more = names.length > MAX_LAYERS_SHOWN ? ", …" : ".";
  const shown = names.slice(0, MAX_LAYERS_SHOWN).map(quote);
  return names.length === 0 ? "The map has no layers." : `The layers are ${shown.join(", ")}${more}`;
}

/** The warning for a user's rule that picked nothing, which is usually a slip in a name. */
export function unusedRule(key: string, rule: Selector, drawing: Drawing): Problem {
  const classes = new Set(drawing.objects.flatMap((object) => object.classes).filter(Boolean));
  const { objects } = rule;
  const isUnknownClass = objects !== undefined && ![...classes].some((className) => fits(objects, className));
  return {
    file: drawing.file,
    message: `the rule ${quote(rule)} under ${key} matches nothing`,
    fix: (isUnknownClass ? suggest(objects, classes) : undefined) ?? listLayers(drawing),
  };
}
