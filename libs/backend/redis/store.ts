import type { Log } from "../../ports/log.ts";
import type {
  Grant,
  Installation,
  Journal,
  Store,
  StoredWorld,
  Survey,
  Verdict,
  Write,
} from "../../ports/store.ts";
import { asPlain } from "../bytes.ts";
import { DEFAULT_FEED_EVENTS, isCursor } from "../feed.ts";
import { ACQUIRE } from "./acquire.ts";
import { COMMIT, decodeVerdicts, encodeWrites } from "./commit.ts";
import { install } from "./install.ts";
import { type Argument, type Command, RedisLink } from "./link.ts";
import { type Script, script } from "./script.ts";
import type { RedisSettings } from "./settings.ts";
import { decodeRecords, decodeSurvey, type RegionRecord, SURVEY, type SurveyReply } from "./survey.ts";

const READ_ATTEMPTS = 5;

const RECORDS = script("return { generation, readRecords() }");

const REPLAN = script(`
if generation ~= ARGV[1] or call('HGET', WORLD, 'planVersion') ~= ARGV[2] then return 0 end
call('HSET', WORLD, 'plan', ARGV[3], 'planVersion', digits(ARGV[2] + 1))
return 1
`);

const RENEW = script(`
if generation ~= ARGV[1] then return false end
renew(tonumber(ARGV[2]))
return generation
`);

/** Arguments: zone, feed length, cursor, limit. The reply is nil if the cursor has expired. */
const FEED = script(`
local key, trimmed = prefix .. 'feed:' .. ARGV[1], '0'
if call('XLEN', key) > tonumber(ARGV[2]) then
  trimmed = string.match(call('XRANGE', key, '-', '+', 'COUNT', 1)[1][1], '%d+')
end
local cursor = ARGV[3] == '' and trimmed or ARGV[3]
if tonumber(cursor) < tonumber(trimmed) then return false end
return { cursor, call('XRANGE', key, cursor .. '-1', '+', 'COUNT', ARGV[4]) or {} }
`);

type RecordsReply = [generation: Buffer | null, records: Buffer];
type FeedReply = [cursor: Buffer, events: [id: Buffer, fields: [name: Buffer, json: Buffer]][]] | null;

/** The store of a world that runs on Redis. */
export class RedisStore implements Store {
  readonly #link: RedisLink;
  readonly #prefix: string;
  readonly #feedEvents: number;
  #lastWorld: StoredWorld | null = null;

  constructor(settings: RedisSettings, world: string, log: Log, feedEvents = DEFAULT_FEED_EVENTS) {
    this.#link = new RedisLink(settings, log);
    this.#prefix = `${world}:`;
    this.#feedEvents = feedEvents;
  }

  get connected(): boolean {
    return this.#link.connected;
  }

  async survey(announce?: Parameters<Store["survey"]>[0]): Promise<Survey> {
    const known = this.#lastWorld;
    const args: Argument[] = [known?.generation ?? "", known?.planVersion ?? ""];
    if (announce) args.push(announce.shard.id, JSON.stringify(announce.shard), announce.forMs);
    const survey = decodeSurvey(await this.#run<SurveyReply>(SURVEY, args), known);
    this.#lastWorld = survey.world;
    return survey;
  }

  async replan(generation: string, planVersion: number, plan: string): Promise<boolean> {
    return (await this.#run(REPLAN, [generation, planVersion, plan])) === 1;
  }

  async acquire(
    generation: string,
    shard: string,
    leaseMs: number,
    regions: readonly number[],
  ): Promise<(Grant | null)[]> {
    const epochs = await this.#run<number[]>(ACQUIRE, [generation, shard, leaseMs, ...regions]);
    const granted = regions.filter((_, index) => epochs[index] > 0);
    const loaded = granted.length > 0 ? await this.#load(granted) : null;
    return regions.map((region, index) => {
      const epoch = epochs[index];
      // Only this epoch can write, so a region that still has it is as it was when acquired.
      const isHeld = loaded?.generation === generation && loaded.records[region]?.epoch === epoch;
      const journal = isHeld && loaded.journals.get(region);
      return journal ? { ...journal, epoch } : null;
    });
  }

  async commit(generation: string, leaseMs: number, writes: readonly Write[]): Promise<Verdict[]> {
    const args = [generation, leaseMs, this.#feedEvents, ...encodeWrites(writes)];
    return decodeVerdicts(await this.#run<Buffer>(COMMIT, args));
  }

  async read(): ReturnType<Store["read"]> {
    // The first attempt only learns how many regions there are, and an install can change that.
    let regions: number[] = [];
    for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
      const loaded = await this.#load(regions);
      if (!loaded) return null;
      const { generation, records, journals } = loaded;
      if (journals.size === records.length) return { generation, journals: [...journals.values()] };
      regions = [...records.keys()];
    }
    throw new Error("The world kept being replaced while it was read");
  }

  async renew(generation: string, frozenMs: number): Promise<string | null> {
    return (await this.#run<Buffer | null>(RENEW, [generation, frozenMs]))?.toString() ?? null;
  }

  async install(installation: Installation): Promise<boolean> {
    // Shards that start together all try to found the world. Those that are late need upload nothing.
    const { world } = await this.survey();
    if (installation.replaces !== (world?.generation ?? null)) return false;
    return install(this.#link, this.#prefix, this.#feedEvents, installation);
  }

  async bundle(): Promise<Uint8Array | null> {
    const [[generation], bundle] = await this.#withRecords<Buffer | null>([["get", `${this.#prefix}bundle`]]);
    return generation && bundle && asPlain(bundle);
  }

  async feed(zone: string, after: string | null, limit: number): ReturnType<Store["feed"]> {
    if (after !== null && !isCursor(after)) return "bad-cursor";
    const reply = await this.#run<FeedReply>(FEED, [zone, this.#feedEvents, after ?? "", limit]);
    if (!reply) return "expired";
    const events = reply[1].map(([id, [, json]]) => ({ id: String(id).split("-")[0], json: String(json) }));
    return { events, next: events.at(-1)?.id ?? String(reply[0]) };
  }

  close(): Promise<void> {
    return this.#link.close();
  }

  #run<Reply>(which: Script, args: readonly Argument[]): Promise<Reply> {
    return this.#link.run(which, this.#prefix, args);
  }

  /** Reads large values, and the regions' records at the same instant. */
  #withRecords<Reply>(reads: readonly Command[]): Promise<[RecordsReply, ...Reply[]]> {
    return this.#link.transact([["eval", RECORDS.source, 1, this.#prefix], ...reads]);
  }

  async #load(
    regions: readonly number[],
  ): Promise<{ generation: string; records: RegionRecord[]; journals: Map<number, Journal> } | null> {
    const reads = regions.map((region): Command => ["lrange", `${this.#prefix}journal:${region}`, 0, -1]);
    const [[generation, bytes], ...lists] = await this.#withRecords<Buffer[]>(reads);
    if (!generation) return null;
    const records = decodeRecords(bytes);
    const journals = new Map<number, Journal>();
    regions.forEach((region, index) => {
      if (region >= records.length) return;
      const { commit, tick } = records[region];
      journals.set(region, { commit, tick, entries: lists[index].map(asPlain) });
    });
    return { generation: String(generation), records, journals };
  }
}
