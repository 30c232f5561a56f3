import type { Survey } from "../../libs/ports/store.ts";
import { REGISTRARS } from "../../libs/protocol/atlas.ts";

/** A terminal's line is redrawn in place. A pipe gets a new line, less often. */
const EVERY_SECONDS = { terminal: 1, pipe: 5 };
export const WIPE = "\r\x1b[K";

export function showStatus(
  source: { readonly survey: Survey | null },
  clock: { readonly isPaused: boolean },
): void {
  const { stdout } = process;
  let seconds = 0;
  if (stdout.isTTY) process.on("exit", () => stdout.write(WIPE));
  setInterval(() => {
    if (!source.survey || seconds++ % EVERY_SECONDS[stdout.isTTY ? "terminal" : "pipe"] !== 0) return;
    const line = statusOf(source.survey) + (clock.isPaused ? " | paused" : "");
    // The cursor goes back, so that a log line replaces the status and is not joined to it.
    stdout.write(stdout.isTTY ? `${WIPE}${line.slice(0, (stdout.columns || 120) - 1)}\r` : `${line}\n`);
  }, 1000).unref();
}

function statusOf({ regions, shards }: Survey): string {
  const mapped = regions.slice(REGISTRARS);
  const total = (stat: string): number => shards.reduce((sum, { stats }) => sum + (stats[stat] ?? 0), 0);
  return [
    `tick ${mapped.reduce((latest, { tick }) => Math.max(latest, tick), 0)}`,
    `${mapped.reduce((sum, { units }) => sum + units, 0).toLocaleString("en")} units`,
    `${mapped.filter(({ owner }) => owner !== null).length}/${mapped.length} regions on ${shards.length} shards`,
    `${total("handoffs").toLocaleString("en")} handoffs`,
    `${total("stepMs").toFixed(1)} ms a tick`,
  ].join(" | ");
}
