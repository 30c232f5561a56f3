import type { ShardNote, StoredRegion, StoredWorld, Survey } from "../../ports/store.ts";
import { RECORD_BYTES, script } from "./script.ts";

/**
 * Arguments: the generation and plan version that the caller knows, and maybe a shard's id, note and lifetime.
 * The manifest and the plan can be long, so they are left out for a caller that has them.
 */
export const SURVEY = script(`
local SHARDS, notes = prefix .. 'shards', {}
if ARGV[3] then call('HSET', SHARDS, ARGV[3], struct.pack('<d', now + ARGV[5]) .. ARGV[4]) end
local shards = call('HGETALL', SHARDS)
for index = 1, #shards, 2 do
  if struct.unpack('<d', shards[index + 1]) > now then notes[#notes + 1] = string.sub(shards[index + 1], 9)
  else call('HDEL', SHARDS, shards[index]) end
end
if not generation then return { now, notes } end
local origin, planVersion = unpack(call('HMGET', WORLD, 'origin', 'planVersion'))
local isKnown = generation == ARGV[1] and planVersion == ARGV[2]
local texts = isKnown and {} or call('HMGET', WORLD, 'manifest', 'plan')
local world = { generation, tonumber(origin), frozenUntil > now and 1 or 0, tonumber(planVersion), texts }
return { now, notes, world, readRecords(), call('HGETALL', OWNERS) }
`);

type WorldReply = [generation: Buffer, originMs: number, frozen: number, planVersion: number, Buffer[]];
export type SurveyReply = [nowMs: number, notes: Buffer[], WorldReply?, records?: Buffer, owners?: Buffer[]];

export interface RegionRecord extends Omit<StoredRegion, "owner"> {
  /** A hash of the shard's id, or zero. */
  readonly ownerMark: number;
  readonly leaseUntilMs: number;
  readonly commit: number;
}

export function decodeRecords(bytes: Buffer): RegionRecord[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const records: RegionRecord[] = [];
  for (let at = 0; at < bytes.length; at += RECORD_BYTES) {
    records.push({
      ownerMark: view.getFloat64(at, true),
      leaseUntilMs: view.getFloat64(at + 8, true),
      epoch: view.getFloat64(at + 16, true),
      commit: view.getFloat64(at + 24, true),
      tick: view.getFloat64(at + 32, true),
      units: view.getFloat64(at + 40, true),
      load: view.getFloat64(at + 48, true),
    });
  }
  return records;
}

export function decodeSurvey(reply: SurveyReply, known: StoredWorld | null): Survey {
  const [nowMs, notes, world, records, ownerPairs = []] = reply;
  const owners = new Map<number, string>();
  for (let at = 0; at < ownerPairs.length; at += 2) {
    owners.set(Number(String(ownerPairs[at])), String(ownerPairs[at + 1]));
  }
  const describe = ({ tick, units, load, epoch, ownerMark, leaseUntilMs }: RegionRecord): StoredRegion => {
    const owner = leaseUntilMs > nowMs ? (owners.get(ownerMark) ?? null) : null;
    return { tick, units, load, owner, epoch };
  };
  return {
    nowMs,
    world: world ? decodeWorld(world, known) : null,
    regions: records ? decodeRecords(records).map(describe) : [],
    shards: notes.map((note): ShardNote => JSON.parse(String(note))).sort((a, b) => (a.id < b.id ? -1 : 1)),
  };
}

function decodeWorld(reply: WorldReply, known: StoredWorld | null): StoredWorld {
  const [generation, originMs, frozen, planVersion, texts] = reply;
  const [manifest, plan] = known && texts.length === 0 ? [known.manifest, known.plan] : texts.map(String);
  return { generation: String(generation), originMs, manifest, frozen: frozen === 1, plan, planVersion };
}
