import type { Model } from "../model/model.ts";
import type { Point, Unit } from "../sdk.ts";
import { drawGlyphs, GLYPHS, type Glyph, glyphOf, glyphPixels } from "./glyphs.ts";
import { factionColour, INK } from "./palette.ts";
import type { Pen } from "./pen.ts";

const DETAIL_SCALE = 6;
/** More than these would hide the map. */
const MAX_NAMES = 40;
const MAX_HEALTH_BARS = 600;
const NAME_PIXELS = { width: 75, height: 20 };

/** Every unit on the screen. Those that look alike are drawn together. */
export class Units {
  readonly #pen: Pen;
  readonly #model: Model;

  constructor(pen: Pen, model: Model) {
    this.#pen = pen;
    this.#model = model;
  }

  /** Says how many it drew. */
  draw(ms: number): number {
    const { context, camera } = this.#pen;
    const { session, colourBy } = this.#model;
    const size = glyphPixels(camera.scale);
    const factions = colourBy.value === "faction" ? session.world.value.factions : [];
    const colours = new Map(factions.map(({ name }, index) => [name, factionColour(index)]));
    const groups = new Map(GLYPHS.map((glyph) => [glyph, new Map<string, number[]>()]));
    const [wounded, named]: Unit[][] = [[], []];
    let drawn = 0;
    for (const unit of session.client.units.values()) {
      if (unit.shown !== null) this.#drawTelegraph(unit, ms);
      const place = unit.position(ms);
      const x = camera.screenX(place.x);
      const y = camera.screenY(place.y);
      if (x < -size || y < -size || x > camera.width + size || y > camera.height + size) continue;
      const glyph = glyphOf(unit.state, unit.npc === null);
      const isAlive = unit.state !== "dead";
      groupOf(groups, glyph, (isAlive && colours.get(unit.faction)) || glyph.colour).push(x, y);
      drawn++;
      if (!isAlive || camera.scale < DETAIL_SCALE) continue;
      if (unit.health < unit.maxHealth) wounded.push(unit);
      if (unit.name !== null) named.push(unit);
    }
    for (const [glyph, byColour] of groups)
      for (const [colour, pixels] of byColour) drawGlyphs(context, glyph, colour, size, pixels);
    if (wounded.length <= MAX_HEALTH_BARS)
      for (const unit of wounded) this.#drawHealth(unit, unit.position(ms), size);
    if (named.length <= MAX_NAMES) this.#drawNames(named, size, ms);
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

  /** A name that would run into another is left out. The user's own unit and the picked one come first. */
  #drawNames(units: readonly Unit[], size: number, ms: number): void {
    const { avatar, director, camera } = this.#model;
    const taken = [avatar.track, director.picked].flatMap((track) => track.placeAt(ms) ?? []);
    const [width, height] = [NAME_PIXELS.width / camera.scale, NAME_PIXELS.height / camera.scale];
    for (const unit of units) {
      const place = unit.position(ms);
      if (taken.some(({ x, y }) => Math.abs(x - place.x) < width && Math.abs(y - place.y) < height)) continue;
      taken.push(place);
      this.#pen.label(unit.name ?? "", place, size / 2 + 7, INK.text, 0.8);
    }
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
}

function groupOf(groups: Map<Glyph, Map<string, number[]>>, glyph: Glyph, colour: string): number[] {
  const byColour = groups.get(glyph) as Map<string, number[]>;
  const pixels = byColour.get(colour) ?? [];
  if (pixels.length === 0) byColour.set(colour, pixels);
  return pixels;
}
