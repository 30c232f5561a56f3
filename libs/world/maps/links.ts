import type { Json } from "../../protocol/spawns.ts";
import type { Drawing, MapObject } from "./drawing.ts";
import { isFields } from "./node.ts";

/** Gives the object that a property links to, if it is a link. */
export type Follow = (value: Json | undefined) => MapObject | undefined;

export function linksIn({ objects }: Drawing): Follow {
  const byId = new Map(objects.map((object) => [object.id, object]));
  return (value) => (isFields(value) ? byId.get(String(value.object)) : undefined);
}
