import type { WorldEvent } from "../protocol/events.ts";
import type { UnitSummary } from "../protocol/reports.ts";
import type { Point } from "../protocol/segment.ts";

export function secondsText(ms: number): string {
  return `${(ms / 1000).toFixed(2)}s`.padStart(8);
}

function placeText({ x, y }: Point): string {
  return `(${Math.round(x * 100) / 100}, ${Math.round(y * 100) / 100})`;
}

/** An event in plain words. */
export function describeEvent(event: WorldEvent): string {
  switch (event.type) {
    case "state":
      return `${event.unit} is ${event.to} (${event.reason}) at ${placeText(event)}`;
    case "hit":
      return `${event.source ?? "the game"} hits ${event.target} for ${event.amount}${event.tags ? ` [${event.tags}]` : ""}`;
    case "healed":
      return `${event.source ?? "the game"} heals ${event.target} by ${event.amount}`;
    case "evaded":
      return `${event.target} evades ${event.amount} from ${event.source ?? "the game"}`;
    case "died":
      return `${event.unit} dies${event.killer === null ? "" : `, killed by ${event.killer}`}`;
    case "spawned":
      return `${event.unit} appears at ${placeText(event)}`;
    case "removed":
      return `${event.unit} is removed (${event.reason})`;
    case "handoff":
      return `${event.unit} passes from region ${event.from} to ${event.to}`;
    case "custom":
      return `${event.unit} emits ${event.name}${event.data === null ? "" : ` ${JSON.stringify(event.data)}`}`;
    case "error":
      return `the brain ${event.brain} of ${event.unit} threw: ${event.message}`;
  }
}

export function describeUnit(unit: UnitSummary): string {
  const lead = unit.state === "attacking" ? " " : ", target ";
  const target = unit.target === null ? "" : `${lead}${unit.target}`;
  return `${unit.name ?? unit.id} at ${placeText(unit)}: ${unit.state}${target}, health ${unit.health}`;
}
