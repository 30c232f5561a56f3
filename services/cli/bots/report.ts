/** What all the bots count, from the moment that the last has joined. */
export class Tally {
  readonly latenciesMs: number[] = [];
  bytes = 0;
  messages = 0;
  moves = 0;
  /** Moves that were not acknowledged as applied, or whose effect never showed. */
  failedMoves = 0;
  strikes = 0;
  hitsTaken = 0;
  deaths = 0;
  disconnects = 0;
}

export interface Report extends Omit<Tally, "latenciesMs" | "bytes" | "messages"> {
  readonly bots: number;
  /** Those that were connected at the end. */
  readonly playing: number;
  readonly seconds: number;
  /** From sending a move to hearing of the walk that it began. Null if there was none. */
  readonly latencyMs: Record<"p50" | "p90" | "p99" | "max", number> | null;
  readonly bytesPerClientSecond: number;
  readonly messagesPerClientSecond: number;
  readonly unitsInView: number;
}

function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}

export function reportOf(tally: Tally, views: readonly number[], bots: number, seconds: number): Report {
  const { latenciesMs, bytes, messages, ...counts } = tally;
  const sorted = latenciesMs.toSorted((a, b) => a - b);
  const at = (share: number): number => tenths(sorted[Math.ceil(share * sorted.length) - 1]);
  return {
    bots,
    playing: views.length,
    seconds: tenths(seconds),
    latencyMs: sorted.length > 0 ? { p50: at(0.5), p90: at(0.9), p99: at(0.99), max: at(1) } : null,
    bytesPerClientSecond: Math.round(bytes / bots / seconds),
    messagesPerClientSecond: tenths(messages / bots / seconds),
    unitsInView: Math.round(views.reduce((sum, units) => sum + units, 0) / Math.max(1, views.length)),
    ...counts,
  };
}

export function describeReport(report: Report): string {
  const latencies = Object.entries(report.latencyMs ?? {}).map(([name, ms]) => `${name} ${ms} ms`);
  return [
    `${report.playing} of ${report.bots} bots played for ${report.seconds} s, with ${report.disconnects} disconnects.`,
    `Input to effect: ${latencies.join(", ") || "not measured"} (${report.moves} moves, ${report.failedMoves} failed).`,
    `Each got ${report.bytesPerClientSecond} bytes and ${report.messagesPerClientSecond} messages a second, with ${report.unitsInView} units in view.`,
    `They struck ${report.strikes} times, were hit ${report.hitsTaken} times and died ${report.deaths} times.`,
  ].join("\n");
}
