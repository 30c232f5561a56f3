import type { Json } from "../../../protocol/spawns.ts";
import { memoize, type Properties } from "../drawing.ts";
import { refuse } from "../game-map.ts";
import { checkNesting } from "../limits.ts";
import { isFields, type Node } from "../node.ts";

const MAX_PROPERTIES = 4096;

/** The default properties of each class. A map stores only the values that differ from them. */
export type Classes = (className: string) => Properties;

/** From a `.tiled-project`, or from the `objecttypes.xml` that came before projects. */
export function classesOf(project?: Node): Classes {
  const types = ["propertyTypes", "objecttypes"].flatMap((key) => project?.children(key) ?? []);
  const byName = new Map(types.map((type) => [type.text("name"), type]));
  let depth = 0;
  const classes: Classes = memoize((className) => {
    const type = byName.get(className);
    if (!type) return new Map();
    checkNesting(++depth, type.origin);
    const defaults = listed(type.children("members"), classes);
    depth--;
    return defaults;
  });
  return classes;
}

/** Tiled has called it `type`, then `class`, then `type` again. */
export function classOf(node: Node): string {
  return node.text("class") || node.text("type");
}

/** Only those that the node itself states. Before Tiled 1.2, JSON held them by name and not in a list. */
export function propertiesOf(node: Node, classes: Classes): Properties {
  const { properties } = node.fields;
  return isFields(properties) ? new Map(flattened(properties)) : listed(node.children("properties"), classes);
}

/** Later ones win. */
export function merged(...all: (Properties | undefined)[]): Properties {
  return new Map(all.flatMap((properties) => [...(properties ?? [])]));
}

function listed(list: readonly Node[], classes: Classes): Properties {
  const properties = new Map<string, Json>();
  for (const property of list) {
    const name = property.text("name");
    if (property.text("type") !== "class") properties.set(name, typed(property));
    else
      for (const [member, value] of membersOf(property, classes)) properties.set(`${name}.${member}`, value);
    if (properties.size > MAX_PROPERTIES) {
      refuse(property.origin, `this is over the limit of ${MAX_PROPERTIES} properties`, "Remove some.");
    }
  }
  return properties;
}

function membersOf(property: Node, classes: Classes): Properties {
  const { value } = property.fields;
  const defaults = classes(property.text("propertytype") || property.text("propertyType"));
  return merged(defaults, isFields(value) ? new Map(flattened(value)) : propertiesOf(property, classes));
}

function flattened(members: object): [string, Json][] {
  return Object.entries(members).flatMap(([name, value]): [string, Json][] =>
    isFields(value)
      ? flattened(value).map(([member, inner]) => [`${name}.${member}`, inner])
      : [[name, value]],
  );
}

/** XML holds every value as text. */
function typed(property: Node): Json {
  const type = property.text("type");
  const value = (property.fields.value ?? "") as Json;
  if (value === "") return type === "bool" ? false : value;
  if (type === "int" || type === "float") return property.number("value");
  if (type === "bool") return property.flag("value");
  if (type === "object") return property.number("value") === 0 ? null : { object: property.text("value") };
  return value;
}
