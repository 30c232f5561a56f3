// `npm run bench` runs the usual parts, and `npm run bench -- patrol brawl` those that it names.
import { cpus } from "node:os";
import { cleanUp } from "../support/processes.ts";
import { hasLocalServers } from "../support/servers.ts";
import { benchConsole } from "./console.ts";
import { benchFailover } from "./failover.ts";
import { benchGateway } from "./gateway.ts";
import { benchBrawl, benchPatrol, benchQuiet, benchScale, benchSplit } from "./npcs.ts";
import { benchRoutes } from "./routes.ts";

const USUAL = {
  patrol: benchPatrol,
  brawl: benchBrawl,
  quiet: benchQuiet,
  scale: benchScale,
  split: benchSplit,
  routes: benchRoutes,
};
const PARTS = new Map<string, () => Promise<void>>(
  Object.entries({ ...USUAL, gateway: benchGateway, failover: benchFailover, console: benchConsole }),
);

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(USUAL);
const unknown = names.find((name) => !PARTS.has(name));
if (unknown !== undefined) {
  console.error(`There is no part ${JSON.stringify(unknown)}. Choose from: ${[...PARTS.keys()].join(", ")}.`);
  process.exit(2);
}
if (!hasLocalServers()) process.exit(1);

console.log(`${cpus().length} cores of ${cpus()[0].model.trim()}, Node ${process.versions.node}.`);
for (const name of names) await PARTS.get(name)?.().finally(cleanUp);
