import type { WorldContent } from "../../libs/sim/content.ts";

export function attacksPlayers({ factions: { names, stances } }: WorldContent, faction: string): boolean {
  return stances[names.indexOf(faction)][names.indexOf("players")] === "hostile";
}
