import { ZoneLayout } from "../../libs/protocol/atlas.ts";
import type { SpawnSpec } from "../../libs/protocol/spawns.ts";
import type { WorldContent, ZoneContent } from "../../libs/sim/content.ts";
import { countOpenTiles } from "../../libs/world/ground.ts";
import type { World } from "../../libs/world/world.ts";

interface ZoneSummary {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** Tiles that cannot be walked. */
  readonly blocked: number;
  /** NPCs, however many entries declare them. */
  readonly spawns: number;
}

interface Summary {
  readonly zones: readonly ZoneSummary[];
}

export function summarise({ zones }: WorldContent): Summary {
  return {
    zones: zones.map(({ name, terrain, spawns }) => ({
      name,
      width: terrain.width,
      height: terrain.height,
      blocked: terrain.width * terrain.height - countOpenTiles(terrain),
      spawns: unitsIn(spawns.filter(({ npc }) => npc !== undefined)),
    })),
  };
}

export function describeSummary({ zones }: Summary, { content, scenario, warnings }: World): string {
  const lines = zones.flatMap((zone, index) => describeZone(zone, content.zones[index]));
  const { script, expectations, runMs } = scenario;
  if (script.length + expectations.length > 0) {
    const parts = `${counted(script.length, "command")}, ${counted(expectations.length, "expectation")}`;
    lines.push(`scenario: ${parts}, ${runMs / 1000} s`);
  }
  lines.push(warnings.length > 0 ? `Valid, with ${counted(warnings.length, "warning")}.` : "Valid.");
  return lines.join("\n");
}

function describeZone(summary: ZoneSummary, { regionTiles, spawns, portals }: ZoneContent): string[] {
  const { name, width, height, blocked } = summary;
  const { count } = new ZoneLayout({ ...summary, regionTiles }, 0);
  const types = new Map<string, number>();
  for (const { npc, count } of spawns) if (npc !== undefined) types.set(npc, (types.get(npc) ?? 0) + count);
  const census = [...types].sort(([, a], [, b]) => b - a).map(([npc, units]) => `${figure(units)} ${npc}`);
  const players = unitsIn(spawns) - summary.spawns;
  return [
    `${name}: ${width} x ${height} tiles, ${figure(blocked)} blocked, ${counted(count, "region")} of ${regionTiles} a side`,
    `  ${counted(summary.spawns, "NPC")}${census.length > 0 ? `: ${census.join(", ")}` : ""}`,
    ...(players > 0 ? [`  ${counted(players, "player")}`] : []),
    ...(portals.length > 0 ? [`  ${counted(portals.length, "portal")}`] : []),
  ];
}

function unitsIn(spawns: readonly SpawnSpec[]): number {
  return spawns.reduce((sum, { count }) => sum + count, 0);
}

function figure(count: number): string {
  return count.toLocaleString("en-US");
}

function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}
