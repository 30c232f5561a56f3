import { expect } from "vitest";
import { eventually } from "./processes.ts";

export const SHEEP = 40;
export const WOLF_HOME = [27, 4];

/** Two regions side by side, so that each of two shards has one. The wolf lives near the border at x = 32. */
export const PASTURE = `
map: |
${`  ${".".repeat(64)}\n`.repeat(16)}
region: 32
sight: 12
alwaysAwake: true
npcs:
  wolf: { aggroRange: 0, leashRange: 14, speed: 6 }
  sheep: { brain: wanderer, speed: 6 }
spawns:
  - { name: wolf, npc: wolf, at: [${WOLF_HOME}] }
  - { npc: sheep, area: [24, 9, 16, 6], count: ${SHEEP}, wander: 6 }
  - { name: runner, npc: wolf, at: [28, 1], patrol: [[28, 1], [36, 1]] }
`;

/** Waits until a zone's regions all have an owner, and so many shards share them. Gives each one's owner. */
export function sharedBy(api, shards, zone = "main") {
  return eventually(async () => {
    const owners = (await api.zones()).find(({ name }) => name === zone).regions.map(({ owner }) => owner);
    expect(owners).not.toContain(null);
    expect(new Set(owners).size).toBe(shards);
    return owners;
  }, 60_000);
}
