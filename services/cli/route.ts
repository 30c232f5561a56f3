import type { Command } from "commander";
import { printWarnings } from "./options.ts";
import { print } from "./output.ts";

interface RouteOptions {
  readonly scen: string;
  readonly json?: boolean;
}

export function addRoute(program: Command): void {
  program
    .command("route")
    .description("run the NPCs' own route search over a Moving AI scenario file")
    .argument("<MAP>", "the map to search")
    .requiredOption("--scen <FILE>", "the queries, as a Moving AI .scen file")
    .option("--json", "print each route as a line of JSON")
    .action(route);
}

async function route(mapPath: string, { scen, json }: RouteOptions): Promise<void> {
  const { createTerrain } = await import("../../libs/terrain/grid-terrain.ts");
  const { answer, describeAnswers, loadQueries } = await import("./route-queries.ts");
  const { grid, queries, warnings } = loadQueries(mapPath, scen);
  printWarnings(warnings);
  const terrain = createTerrain(grid);
  if (json) {
    for (const query of queries) await print([JSON.stringify(answer(terrain, query))]);
  } else {
    await print([describeAnswers(terrain, queries)]);
  }
}
