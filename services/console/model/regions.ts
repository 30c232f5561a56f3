import type { ZoneInfo } from "../sdk.ts";
import type { Box } from "./camera.ts";

export function columnsOf({ width, regionTiles }: ZoneInfo): number {
  return Math.ceil(width / regionTiles);
}

/** Whole numbers are tile centres, so edges lie on halves. */
export function boxOf(zone: ZoneInfo, region: number): Box {
  const { width, height, regionTiles } = zone;
  const left = (region % columnsOf(zone)) * regionTiles;
  const top = Math.floor(region / columnsOf(zone)) * regionTiles;
  const [right, bottom] = [Math.min(left + regionTiles, width), Math.min(top + regionTiles, height)];
  return { left: left - 0.5, top: top - 0.5, right: right - 0.5, bottom: bottom - 0.5 };
}

/** How much of `part` lies inside `box`, from 0 to 1. */
export function shareInside(part: Box, box: Box): number {
  const width = Math.min(part.right, box.right) - Math.max(part.left, box.left);
  const height = Math.min(part.bottom, box.bottom) - Math.max(part.top, box.top);
  return (Math.max(0, width) * Math.max(0, height)) / ((part.right - part.left) * (part.bottom - part.top));
}
