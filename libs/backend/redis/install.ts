import { randomUUID } from "node:crypto";
import type { Installation } from "../../ports/store.ts";
import { asBuffer } from "../bytes.ts";
import type { Argument, Command, RedisLink } from "./link.ts";
import { FORMAT, script } from "./script.ts";

/** What an installer that died has staged goes by itself. */
const STAGED_MS = 10 * 60_000;
/** Small enough that other processes' commits get through in between. */
const BATCH_BYTES = 4 * 1024 * 1024;

/**
 * Arguments: the generation to replace, the staged keys' prefix, manifest, feed length, each region's tick,
 * units and load packed in one string, and then for each zone its name, number of events and events.
 */
const INSTALL = script(`
if (generation or '') ~= ARGV[1] or (generation and frozenUntil <= now) then return 0 end
local staged, keep, statuses, STATUS_BYTES = ARGV[2], tonumber(ARGV[4]), ARGV[5], 24
local count, names, feeds, argument = #statuses / STATUS_BYTES, { 'bundle' }, {}, 6
for region = 0, count - 1 do names[#names + 1] = 'journal:' .. region end
for _, name in ipairs(names) do
  if call('EXISTS', staged .. name) == 0 then return redis.error_reply('LOST the staged world is gone') end
end
while ARGV[argument] do
  checkFeed(ARGV[argument])
  feeds[#feeds + 1] = argument
  argument = argument + 2 + ARGV[argument + 1]
end

-- Regions may be numbered anew, so each goes on from the highest epoch of all.
local old, epoch, records = readRecords(), 0, {}
for at = 1, #old, RECORD_BYTES do epoch = math.max(epoch, (select(3, struct.unpack(RECORD, old, at)))) end
local unowned = struct.pack('<dddd', NOBODY, 0, epoch, 0)
for region = 1, count do
  records[region] = unowned .. string.sub(statuses, (region - 1) * STATUS_BYTES + 1, region * STATUS_BYTES)
end

call('HSET', WORLD, 'format', ${FORMAT}, 'manifest', ARGV[3], 'plan', '', 'planVersion', 0, 'regions', count)
call('HSETNX', WORLD, 'origin', digits(now))
call('SET', REGIONS, table.concat(records))
for region = 0, regionCount - 1 do call('UNLINK', prefix .. 'journal:' .. region) end
for _, name in ipairs(names) do
  call('RENAME', staged .. name, prefix .. name)
  call('PERSIST', prefix .. name)
end
for _, at in ipairs(feeds) do appendEvents(ARGV[at], at + 2, tonumber(ARGV[at + 1]), keep) end
startGeneration(0)
return 1
`);

/** Uploads the large values beside the world, and then has one script switch to them. */
export async function install(
  link: RedisLink,
  prefix: string,
  feedEvents: number,
  { replaces, manifest, bundle, regions, events }: Installation,
): Promise<boolean> {
  const staged = `${prefix}staged:${randomUUID()}:`;
  const uploads: Upload[] = [
    ["set", `${staged}bundle`, bundle],
    ...regions.map(({ snapshot }, region): Upload => ["rpush", `${staged}journal:${region}`, snapshot]),
  ];
  const statuses = Buffer.alloc(regions.length * 3 * Float64Array.BYTES_PER_ELEMENT);
  regions
    .flatMap(({ tick, units, load }) => [tick, units, load])
    .reduce((at, value) => statuses.writeDoubleLE(value, at), 0);
  const feeds = Object.entries(events).flatMap(([zone, all]): Argument[] => {
    const kept = all.slice(-(feedEvents + 1));
    return [zone, kept.length, ...kept];
  });
  let isInstalled = false;
  try {
    await stage(link, uploads);
    const args = [replaces ?? "", staged, manifest, feedEvents, statuses, ...feeds];
    isInstalled = (await link.run<number>(INSTALL, prefix, args)) === 1;
    return isInstalled;
  } finally {
    // If this fails too, the keys expire.
    if (!isInstalled) await link.transact(uploads.map(([, key]) => ["unlink", key])).catch(() => {});
  }
}

type Upload = readonly [command: string, key: string, bytes: Uint8Array];

async function stage(link: RedisLink, uploads: readonly Upload[]): Promise<void> {
  let batch: Command[] = [];
  let batchBytes = 0;
  for (const [index, [command, key, bytes]] of uploads.entries()) {
    batch.push([command, key, asBuffer(bytes)], ["pexpire", key, STAGED_MS]);
    batchBytes += bytes.length;
    if (batchBytes < BATCH_BYTES && index < uploads.length - 1) continue;
    await link.transact(batch);
    [batch, batchBytes] = [[], 0];
  }
}
