import { parseArgs } from "node:util";
import { loadWorld } from "../../libs/load/index.ts";
import { WORLD } from "./audit/cast.ts";
import { runSeed } from "./simulator/run-seed.ts";

const MAX_VIOLATIONS_SHOWN = 5;
const PROGRESS_SEEDS = 500;

const { values } = parseArgs({ options: { seed: { type: "string" }, seeds: { type: "string" } } });
const first = Number(values.seed ?? 1);
const count = Number(values.seeds ?? (values.seed === undefined ? 200 : 1));
if (![first, count].every((value) => Number.isSafeInteger(value) && value > 0)) {
  console.error("Give --seed (the first) and --seeds (how many) as whole numbers of 1 or more.");
  process.exit(2);
}

const { content } = await loadWorld(WORLD);
const totals = { failed: 0, deeds: 0, events: 0 };
for (let seed = first; seed < first + count; seed++) {
  const replay = `Replay it with: npm run faults -- --seed ${seed}`;
  const reportCrash = (error: unknown): void => console.log(`Seed ${seed} threw ${error}\n${replay}`);
  process.on("uncaughtExceptionMonitor", reportCrash);
  const { violations, story, deeds, events } = await runSeed(content, seed);
  process.off("uncaughtExceptionMonitor", reportCrash);
  totals.deeds += deeds;
  totals.events += events;
  if (count === 1) console.log(story.join("\n"));
  if ((seed - first + 1) % PROGRESS_SEEDS === 0) console.log(`…${seed - first + 1} seeds`);
  if (violations.length === 0) continue;
  totals.failed++;
  console.log([`Seed ${seed} failed:`, ...violations.slice(0, MAX_VIOLATIONS_SHOWN), replay].join("\n  "));
}
const checked = `${totals.deeds} commands and inputs and ${totals.events} events checked`;
console.log(`${count - totals.failed} of ${count} seeds passed, with ${checked}.`);
process.exitCode = totals.failed > 0 ? 1 : 0;
