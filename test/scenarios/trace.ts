import { runScenarioText, type ScenarioTextOptions, type UnitSummary } from "../../libs/testing/index.ts";

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export const tileOf = ({ x, y }) => `${Math.round(x)},${Math.round(y)}`;

/** Runs a scenario on regions of 8. `track` gives a unit as it was after each tick. */
export async function trace(scenario: object, options: ScenarioTextOptions = {}) {
  const ticks: UnitSummary[][] = [];
  const onTick = (_, units) => ticks.push(units());
  const result = await runScenarioText(JSON.stringify(scenario), { region: 8, onTick, ...options });
  const track = (name: string) => ticks.flatMap((units) => units.filter((unit) => unit.name === name));
  return { ...result, ticks, track };
}
