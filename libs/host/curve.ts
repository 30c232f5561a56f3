import type { ZoneLayout } from "../protocol/atlas.ts";

/** A zone's regions along a Hilbert curve, so that any run of them is a compact patch with a short border. */
export function curveOf(zone: ZoneLayout): number[] {
  const side = 2 ** Math.ceil(Math.log2(Math.max(zone.columns, zone.count / zone.columns)));
  return zone.regions
    .map((region, i) => ({ region, rank: hilbertRank(i % zone.columns, Math.floor(i / zone.columns), side) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ region }) => region);
}

function hilbertRank(column: number, row: number, side: number): number {
  let [x, y, rank] = [column, row, 0];
  for (let half = side / 2; half >= 1; half /= 2) {
    const [isEast, isSouth] = [(x & half) > 0, (y & half) > 0];
    rank += half * half * ((isEast ? 3 : 0) ^ (isSouth ? 1 : 0));
    if (isSouth) continue;
    [x, y] = isEast ? [side - 1 - y, side - 1 - x] : [y, x];
  }
  return rank;
}
