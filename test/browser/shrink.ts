import type { Page } from "playwright-core";
import { encodePng } from "../../services/cli/picture/png.ts";

const COLOURS = 256;
/** A colour that covers this many pixels is kept as it is. A rarer one must stand apart from those kept. */
const COMMON_PIXELS = 2000;
const APART = 16;

const channelsOf = (colour: number) => [colour & 255, (colour >> 8) & 255, (colour >> 16) & 255];

function distance(a: number, b: number) {
  const [from, to] = [channelsOf(a), channelsOf(b)];
  return Math.hypot(from[0] - to[0], from[1] - to[1], from[2] - to[2]);
}

/** The same PNG in 256 colours, which takes a third of the bytes. A blank page decodes it. */
export async function shrink(png: Buffer, page: Page): Promise<Buffer> {
  const { width, bytes } = await page.evaluate(async (file) => {
    const image = await createImageBitmap(new Blob([file]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return {
      width: image.width,
      bytes: new Uint8Array(context.getImageData(0, 0, image.width, image.height).data),
    };
  }, new Uint8Array(png));
  const pixels = new Uint32Array(new Uint8Array(bytes).buffer);
  const counts = new Map<number, number>();
  for (const colour of pixels) counts.set(colour, (counts.get(colour) ?? 0) + 1);

  const palette: number[] = [];
  for (const [colour, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    const isWanted = count >= COMMON_PIXELS || palette.every((kept) => distance(kept, colour) > APART);
    if (isWanted && palette.length < COLOURS) palette.push(colour);
  }
  const nearest = (colour: number) => {
    const distances = palette.map((kept) => distance(kept, colour));
    return distances.indexOf(Math.min(...distances));
  };
  const indexes = new Map([...counts.keys()].map((colour) => [colour, nearest(colour)]));
  const written = palette.map((colour) => Buffer.from(channelsOf(colour)).toString("hex"));
  return encodePng(
    Uint8Array.from(pixels, (colour) => indexes.get(colour)),
    width,
    written,
  );
}
