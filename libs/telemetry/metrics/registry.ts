import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";

const PREFIX = "droveway_";
/** Gauges that are named like counters. prom-client has each under a proper name too. */
const MISNAMED = ["handles", "requests", "resources"].map((what) => `nodejs_active_${what}_total`);

/** Close together around a tick's 50 ms, where prom-client's own jump from 25 to 50 to 100. */
export const TICK_BUCKETS_MS = [0.5, 1, 2, 3, 5, 7.5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 250, 1000];
export const WAIT_BUCKETS_MS = [25, 50, 60, 75, 100, 125, 150, 200, 300, 500, 1000, 1500, 2000, 3000, 10_000];

/** The values of a metric's labels, in their order, and then its own. */
export type Sample = readonly [...labels: string[], value: number];

/** A process's metrics. Gauges and counters are read at each scrape, so a tick pays only for plain numbers. */
export class Metrics {
  private readonly registry = new Registry();

  constructor() {
    collectDefaultMetrics({ register: this.registry });
    for (const name of MISNAMED) this.registry.removeSingleMetric(name);
  }

  get contentType(): string {
    return this.registry.contentType;
  }

  scrape(): Promise<string> {
    return this.registry.metrics();
  }

  gauge(name: string, help: string, labelNames: string[], read: () => readonly Sample[]): void {
    this.collected(Gauge, name, help, labelNames, read);
  }

  counter(name: string, help: string, labelNames: string[], read: () => readonly Sample[]): void {
    this.collected(Counter, `${name}_total`, help, labelNames, read);
  }

  /** Gives a function that records a duration, in milliseconds. Prometheus gets seconds. */
  durations(name: string, help: string, bucketsMs: readonly number[]): (ms: number) => void {
    const histogram = new Histogram({
      name: `${PREFIX}${name}_seconds`,
      help,
      buckets: bucketsMs.map((ms) => ms / 1000),
      registers: [this.registry],
    });
    return (ms) => histogram.observe(ms / 1000);
  }

  private collected(
    Kind: typeof Gauge | typeof Counter,
    name: string,
    help: string,
    labelNames: string[],
    read: () => readonly Sample[],
  ): void {
    const collect = (): void => {
      metric.reset();
      for (const sample of read())
        metric.labels(...(sample.slice(0, -1) as string[])).inc(sample.at(-1) as number);
    };
    const metric = new Kind({ name: PREFIX + name, help, labelNames, registers: [this.registry], collect });
  }
}

export function zeros<Key extends string>(keys: readonly Key[]): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;
}
