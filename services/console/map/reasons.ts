import type { Model } from "../model/model.ts";
import type { Track } from "../model/track.ts";
import type { Pair, Point, Unit, UnitDetails } from "../sdk.ts";
import { labelOf } from "../ui/words.ts";
import { glyphPixels } from "./glyphs.ts";
import { INK } from "./palette.ts";
import type { Pen } from "./pen.ts";

/** A circle smaller than this has no room for its name. */
const NAMED_PIXELS = 38;

const pointOf = ([x, y]: Pair): Point => ({ x, y });

/** What the picked unit goes by: its ranges, its anchor, and where it is bound. */
export function drawReasons(pen: Pen, { director, session }: Model, ms: number): void {
  const { picked } = director;
  const [details, place] = [picked.details.value, picked.placeAt(ms)];
  if (!details || !place || details.state === "dead") return;
  if (details.npc !== null) drawRanges(pen, details, place);
  const patrol = details.patrol.map(pointOf);
  pen.line([...patrol, ...patrol.slice(0, 1)], { colour: INK.patrol, dash: [1, 5], width: 2 });
  for (const stop of patrol) pen.circle(stop, 3.5, { colour: INK.patrol, fill: 0.4 });
  if (patrol.length > 0) pen.label("patrol", patrol[0], -13, INK.patrol);
  drawRoute(pen, picked, place, ms);
  const target = details.target === null ? undefined : session.client.unit(details.target);
  if (target) drawAim(pen, place, target.position(ms));
}

/** Rings and names for the picked unit, the user's own, and the one under the pointer. */
export function drawHighlights(
  pen: Pen,
  { director, avatar, session }: Model,
  hovered: Unit | undefined,
  ms: number,
): void {
  const radius = glyphPixels(pen.camera.scale) / 2 + 4;
  const mark = (place: Point | null, text: string, colour: string): void => {
    if (!place) return;
    pen.circle(place, radius, { colour, width: 2 });
    pen.label(text, place, radius + 10, colour);
  };
  const { picked } = director;
  const own = avatar.track.placeAt(ms);
  const foe = session.client.units.get(avatar.foe.value ?? 0);
  if (own) drawRoute(pen, avatar.track, own, ms);
  if (own && foe) drawAim(pen, own, foe.position(ms));
  const other = picked.id.value === avatar.track.id.value ? null : picked.placeAt(ms);
  // In a fight the two labels would collide, and the star says enough.
  const isClose =
    own && other && Math.hypot(own.x - other.x, own.y - other.y) * pen.camera.scale < NAMED_PIXELS;
  mark(own, isClose ? "" : "you", INK.you);
  const subject = picked.unit ?? picked.details.value;
  if (subject) mark(other, labelOf(subject), INK.text);
  if (hovered && hovered !== picked.unit && hovered !== avatar.track.unit)
    mark(hovered.position(ms), `${labelOf(hovered)} · ${hovered.state}`, INK.text);
}

function drawRanges(pen: Pen, { fields, anchor, home, patrol }: UnitDetails, place: Point): void {
  const ring = (centre: Point, name: string, tiles: number, colour: string, dash?: number[]): void => {
    const radius = tiles * pen.camera.scale;
    pen.circle(centre, radius, { colour, dash, fill: dash ? 0.04 : 0.1, alpha: 0.9 });
    if (radius >= NAMED_PIXELS) pen.label(`${name} ${tiles}`, centre, -radius - 9, colour);
  };
  // Until a fight starts there is no anchor, and it would be wherever the unit stands.
  const centre = anchor ? pointOf(anchor) : place;
  if (anchor || fields.brain === "guard") ring(centre, "leash", fields.leashRange, INK.leash, [7, 6]);
  ring(place, "aggro", fields.aggroRange, INK.aggro);
  const post = pointOf(anchor ?? home);
  const isAway = Math.hypot(post.x - place.x, post.y - place.y) * pen.camera.scale > NAMED_PIXELS / 2;
  if (!isAway || (!anchor && patrol.length > 0)) return;
  pen.line([post, place], { colour: INK.leash, alpha: 0.5, width: 1 });
  pen.circle(post, 4, { colour: INK.leash, fill: 0.6 });
  pen.label(anchor ? "anchor" : "home", post, 14, INK.leash);
}

/** The stream is fresher than the details, so it says where the present stretch ends. */
function drawRoute(pen: Pen, { unit, details }: Track, place: Point, ms: number): void {
  if (unit && ms >= unit.startMs + unit.durationMs) return;
  const route = [...(unit ? [unit.to] : []), ...(details.value?.route ?? [])].map(pointOf);
  const end = route.at(-1);
  pen.line([place, ...route], { colour: INK.route, dash: [4, 4], alpha: 0.7 });
  if (end) pen.circle(end, 3, { colour: INK.route, alpha: 0.7 });
}

function drawAim(pen: Pen, from: Point, target: Point): void {
  pen.line([from, target], { colour: INK.harm, width: 2, alpha: 0.8 });
  pen.circle(target, glyphPixels(pen.camera.scale) / 2 + 8, { colour: INK.harm, width: 2, dash: [6, 5] });
}
