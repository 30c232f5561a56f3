import type { Area, Json } from "../../protocol/spawns.ts";
import type { Problem } from "../problems.ts";
import type { Drawing, MapObject } from "./drawing.ts";
import { parsed } from "./fields.ts";
import type { MapEntry } from "./game-map.ts";
import { type Follow, linksIn } from "./links.ts";
import { spotOf } from "./places.ts";
import { picksObject, propertyIn } from "./select.ts";
import { boundsOf } from "./shapes.ts";

/** Objects of class `portal`. Games use that class in their own ways too, so one with no `to` is skipped. */
export function findPortals(drawing: Drawing, warnings: Problem[]): MapEntry[] {
  const follow = linksIn(drawing);
  const portals = drawing.objects.filter((object) => picksObject({ objects: "portal" }, object));
  return portals.flatMap((object) => {
    const to = targetOf(object, follow);
    if (to === undefined) {
      const fix = 'Give it a property "to" such as "12, 30", and "zone" if it leads to another zone.';
      warnings.push({ ...object.origin, message: "the portal leads nowhere, so it is skipped", fix });
      return [];
    }
    const zone = propertyIn(object.properties, "zone");
    const entry = { area: [...areaOf(object, drawing)], ...(zone ? { zone } : {}), to };
    return { ...object.origin, key: `object:${object.id}`, entry };
  });
}

function targetOf({ properties }: MapObject, follow: Follow): Json | undefined {
  const to = propertyIn(properties, "to");
  const object = follow(to);
  if (object) return [...spotOf(object.shape)];
  const place = to ? parsed(to) : undefined;
  return Array.isArray(place) ? place : undefined;
}

function areaOf({ shape }: MapObject, { width, height }: Drawing): Area {
  const area = boundsOf(shape, [0, 0, width, height]);
  const [x, y] = spotOf(shape).map(Math.round);
  return area[2] > 0 && area[3] > 0 ? area : [x, y, 1, 1];
}
