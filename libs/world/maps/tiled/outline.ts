import type { Pair } from "../../../protocol/spawns.ts";
import type { Node } from "../node.ts";
import { corners, rounded, type Shape, transform } from "../shapes.ts";
import { type Projection, plus, turned } from "./projection.ts";

/** The shape of an object that shows no tile, on the screen. */
export function outlineOf(object: Node, projection: Projection): Shape {
  const place = placing(object, projection);
  return transform(shapeOf(object), (point) => place(projection.pixelsToScreen(point)));
}

/** Takes a point on the screen from around (0, 0) to around the object, turned as the object is. */
export function placing(object: Node, projection: Projection): (point: Pair) => Pair {
  const position = projection.pixelsToScreen([object.number("x", 0), object.number("y", 0)]);
  const rotation = object.number("rotation", 0);
  return (point) => plus(position, turned(point, rotation));
}

function shapeOf(object: Node): Shape {
  for (const kind of ["polygon", "polyline"] as const) {
    const points = object.children(kind).map((point): Pair => [point.number("x"), point.number("y")]);
    if (points.length > 0) return { kind, points };
  }
  const [width, height] = [object.number("width", 0), object.number("height", 0)];
  const radius = Math.min(width, height) / 2;
  if (object.flag("point")) return { kind: "point", points: [[0, 0]] };
  if (width === 0 && height === 0) return { kind: "mark", points: [[0, 0]] };
  if (object.flag("ellipse"))
    return { kind: "polygon", points: rounded(width, height, width / 2, height / 2) };
  if (object.flag("capsule")) return { kind: "polygon", points: rounded(width, height, radius, radius) };
  return {
    kind: object.number("rotation", 0) === 0 ? "box" : "polygon",
    points: corners(0, 0, width, height),
  };
}
