import { clamp } from "../model/camera.ts";
import type { Model } from "../model/model.ts";
import type { Point, Unit } from "../sdk.ts";
import { factionColour, GLYPHS, glyphOf, INK } from "./palette.ts";
import { blankCanvas, type Pen } from "./pen.ts";

/** A glyph's square, in the units of its path. */
const GLYPH_SPAN = 28;
const DETAIL_SCALE = 6;
/** More names than this would hide the map. */
const MAX_NAMES = 40;
const MAX_HEALTH_BARS = 600;

/** The side of a glyph's square in pixels. */
export function glyphPixels(scale: number): number {
  return Math.min(scale * 1.2 + 1.5 + clamp(scale, 2, 3), 44);
}

/** Every unit on the screen, each stamped from one small sheet, so that the browser draws them in one go. */
export class Units {
  readonly #pen: Pen;
  readonly #model: Model;
  #stamps = { key: "", sheet: blankCanvas(1, 1).canvas, rows: new Map<string, number>() };

  constructor(pen: Pen, model: Model) {
    this.#pen = pen;
    this.#model = model;
  }

  /** Says how many it drew. */
  draw(ms: number): number {
    const { context, camera } = this.#pen;
    const side = Math.round(glyphPixels(camera.scale) * devicePixelRatio);
    const size = side / devicePixelRatio;
    const { sheet, rows } = this.#stampsOf(side);
    const isNear = camera.scale >= DETAIL_SCALE;
    const [wounded, named]: Unit[][] = [[], []];
    let drawn = 0;
    for (const unit of this.#model.session.client.units.values()) {
      const place = unit.position(ms);
      if (unit.shown !== null) this.#drawTelegraph(unit, ms);
      const x = camera.screenX(place.x) - size / 2;
      const y = camera.screenY(place.y) - size / 2;
      if (x < -size || y < -size || x > camera.width || y > camera.height) continue;
      const glyph = glyphOf(unit.state, unit.npc === null);
      context.drawImage(
        sheet,
        glyph * side,
        (rows.get(unit.faction) ?? 0) * side,
        side,
        side,
        x,
        y,
        size,
        size,
      );
      drawn++;
      if (!isNear || unit.state === "dead") continue;
      if (unit.health < unit.maxHealth) wounded.push(unit);
      if (unit.name !== null) named.push(unit);
    }
    if (wounded.length <= MAX_HEALTH_BARS)
      for (const unit of wounded) this.#drawHealth(unit, unit.position(ms), size);
    if (named.length <= MAX_NAMES) for (const unit of named) this.#drawName(unit, unit.position(ms), size);
    return drawn;
  }

  #drawHealth({ health, maxHealth }: Unit, { x, y }: Point, size: number): void {
    const { context, camera } = this.#pen;
    const [left, top] = [camera.screenX(x) - size / 2, camera.screenY(y) - size / 2 - 3];
    const share = health / maxHealth;
    context.fillStyle = INK.night;
    context.fillRect(left - 0.5, top - 0.5, size + 1, 3);
    context.fillStyle = share > 0.35 ? INK.heal : INK.harm;
    context.fillRect(left, top, size * share, 2);
  }

  /** The user's own unit and the one that is picked have labels of their own. */
  #drawName({ id, name }: Unit, place: Point, size: number): void {
    const { avatar, director } = this.#model;
    if (id === avatar.track.id.value || id === director.picked.id.value) return;
    this.#pen.label(name ?? "", place, size / 2 + 7, INK.text, 0.8);
  }

  /** `shown` is whatever a brain chose, so only the right shape is drawn. */
  #drawTelegraph({ shown, state }: Unit, ms: number): void {
    const { x, y, range } = (shown as { telegraph?: Record<string, unknown> }).telegraph ?? {};
    if (state === "dead" || typeof x !== "number" || typeof y !== "number" || typeof range !== "number")
      return;
    const radius = range * this.#pen.camera.scale;
    this.#pen.circle({ x, y }, radius, { colour: INK.harm, width: 2, fill: 0.2 });
    this.#pen.circle({ x, y }, radius * ((ms / 700) % 1), { colour: INK.harm, alpha: 0.6 });
    this.#pen.label("! danger", { x, y }, -radius - 9, INK.harm);
  }

  /** A column for each glyph. Coloured by faction, it has a row for each faction. */
  #stampsOf(side: number): { sheet: HTMLCanvasElement; rows: Map<string, number> } {
    const { session, colourBy } = this.#model;
    const { generation, factions } = session.world.value;
    const key = `${side} ${colourBy.value} ${generation}`;
    if (key === this.#stamps.key) return this.#stamps;
    const rows = new Map(colourBy.value === "faction" ? factions.map(({ name }, row) => [name, row]) : []);
    const context = blankCanvas(GLYPHS.length * side, Math.max(1, rows.size) * side);
    const zoom = side / GLYPH_SPAN;
    Object.assign(context, { strokeStyle: INK.night, lineWidth: 3.5, lineJoin: "round" });
    for (let row = 0; row < Math.max(1, rows.size); row++) {
      for (const [column, { state, colour, path }] of GLYPHS.entries()) {
        context.setTransform(zoom, 0, 0, zoom, (column + 0.5) * side, (row + 0.5) * side);
        context.fillStyle = rows.size > 0 && state !== "dead" ? factionColour(row) : colour;
        context.stroke(new Path2D(path));
        context.fill(new Path2D(path));
      }
    }
    this.#stamps = { key, sheet: context.canvas, rows };
    return this.#stamps;
  }
}
