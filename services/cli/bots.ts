import { type Command, Option } from "commander";
import type { SwarmOptions } from "./bots/swarm.ts";
import { durationMs, GATEWAY_PORT, wholeNumber } from "./options.ts";

const MAX_BOTS = 20_000;

export function addBots(program: Command): void {
  program
    .command("bots")
    .description("drive simulated players that roam and fight, and report their latency")
    .option("--url <URL>", "the gateway", `http://localhost:${GATEWAY_PORT}`)
    .option("--count <N>", "how many players", wholeNumber(1, MAX_BOTS), 100)
    .addOption(
      new Option("--run <DURATION>", "how long to measure, once all have joined")
        .argParser(durationMs)
        .default(30_000, "30s"),
    )
    .option("--zone <NAME>", "where they play (default: the first zone)")
    .option("--faction <NAME>", "their faction, which decides who fights them", "players")
    .option("--radius <TILES>", "how far they see (default: the zone's sight)", wholeNumber(0))
    .addOption(
      new Option("--encoding <KIND>", "of the updates").choices(["binary", "json"]).default("binary"),
    )
    .option("--json", "print the report as JSON")
    .addHelpText(
      "after",
      "\nOutside dev, set DROVEWAY_ADMIN_TOKEN and DROVEWAY_JWT_SECRET as the gateway has them.",
    )
    .action(bots);
}

async function bots(options: SwarmOptions & { readonly json?: boolean }): Promise<void> {
  const { runSwarm } = await import("./bots/swarm.ts");
  const { describeReport } = await import("./bots/report.ts");
  const interrupt = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interrupt.abort());
  const report = await runSwarm(options, process.env, interrupt.signal);
  process.stdout.write(`${options.json ? JSON.stringify(report) : describeReport(report)}\n`);
  if (report.playing < options.count) process.exitCode = 1;
}
