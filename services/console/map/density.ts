import type { DensityReport } from "../sdk.ts";
import { blankCanvas, type Pen } from "./pen.ts";

/** The densest few cells are left out of the scale, so that one crowd does not dim all the rest. */
const TOP_SHARE = 0.995;
/** How many times brighter than the floor a cell is, with one unit and at the peak. */
const GAIN = { least: 1.25, most: 3.2 };

const pictures = new WeakMap<DensityReport, HTMLCanvasElement>();

/** The count that is drawn brightest. */
export function peakOf({ counts }: DensityReport): number {
  const occupied = counts.filter((count) => count > 0).sort((a, b) => a - b);
  return occupied[Math.floor((occupied.length - 1) * TOP_SHARE)] ?? 1;
}

export function drawDensity({ context, camera }: Pen, density: DensityReport): void {
  const picture = pictures.get(density) ?? pictureOf(density);
  pictures.set(density, picture);
  const cellPixels = density.cellTiles * camera.scale;
  const [x, y] = [camera.screenX(-0.5), camera.screenY(-0.5)];
  context.save();
  context.imageSmoothingEnabled = false;
  // It brightens the floor, and so keeps the colour of the shard.
  context.globalCompositeOperation = "color-dodge";
  context.drawImage(picture, x, y, density.columns * cellPixels, density.rows * cellPixels);
  context.restore();
}

function pictureOf(density: DensityReport): HTMLCanvasElement {
  const context = blankCanvas(density.columns, density.rows);
  const image = context.createImageData(density.columns, density.rows);
  const peak = peakOf(density);
  for (const [cell, count] of density.counts.entries()) {
    const share = Math.min(count / peak, 1);
    const grey = 255 * (1 - 1 / (GAIN.least + (GAIN.most - GAIN.least) * share ** 2));
    if (count > 0) image.data.set([grey, grey, grey, 255], 4 * cell);
  }
  context.putImageData(image, 0, 0);
  return context.canvas;
}
