import { createHash } from "node:crypto";

/** The version of the key layout, which docs/configuration.md describes. */
export const FORMAT = 1;
/** A region's record: owner, end of lease, epoch, commit, tick, units and load, as doubles. */
export const RECORD_BYTES = 56;

export interface Script {
  readonly source: string;
  readonly sha: string;
}

/**
 * Every script starts with this. Its one key is the world's prefix. A script that fails is not rolled back,
 * so each reads and checks all that it needs before it writes.
 */
const PRELUDE = `
local call, prefix = redis.call, KEYS[1]
local WORLD, REGIONS, OWNERS = prefix .. 'world', prefix .. 'regions', prefix .. 'owners'
local RECORD, RECORD_BYTES, NOBODY = '<ddddddd', ${RECORD_BYTES}, 0
local time = call('TIME')
local nowMicros = time[1] * 1e6 + time[2]
local now = math.floor(nowMicros / 1000)
local run = string.match(call('INFO', 'server'), 'run_id:(%x+)') or 'unknown'
local format, storedRun, generation, frozenUntil, regionCount, lastEvent =
  unpack(call('HMGET', WORLD, 'format', 'run', 'generation', 'frozenUntil', 'regions', 'lastEvent'))
if format ~= '${FORMAT}' and call('EXISTS', WORLD) == 1 then
  return redis.error_reply('FORMAT ' .. (format or 'unknown'))
end
frozenUntil, regionCount = tonumber(frozenUntil) or 0, tonumber(regionCount) or 0
if generation and call('STRLEN', REGIONS) ~= regionCount * RECORD_BYTES then
  return redis.error_reply('DAMAGED the key ' .. REGIONS .. ' is missing or cut short')
end

-- Lua itself would round a number of 15 digits or more.
local function digits(number) return string.format('%.0f', number) end

local function isRegion(number) return number >= 0 and number < regionCount and number % 1 == 0 end

local function readRecords()
  return generation and call('GET', REGIONS) or ''
end

local function startGeneration(frozenMs)
  generation = string.sub(redis.sha1hex(run .. digits(nowMicros) .. (generation or prefix)), 1, 16)
  frozenUntil = frozenMs > 0 and now + frozenMs or 0
  call('HSET', WORLD, 'run', run, 'generation', generation, 'frozenUntil', digits(frozenUntil))
end

local function renew(frozenMs)
  local records, freed, nobody = readRecords(), {}, struct.pack('<d', NOBODY)
  for region = 1, regionCount do
    freed[region] = nobody .. string.sub(records, (region - 1) * RECORD_BYTES + 9, region * RECORD_BYTES)
  end
  call('SET', REGIONS, table.concat(freed))
  startGeneration(frozenMs)
end

-- Raises an error if the key is not a stream.
local function checkFeed(zone) call('XLEN', prefix .. 'feed:' .. zone) end

-- Ids follow the clock, so that none is used again after a rewind. A full feed holds one event more than
-- it serves, which marks where it was trimmed.
local function appendEvents(zone, first, count, keep)
  if count == 0 then return end
  local key, id = prefix .. 'feed:' .. zone, math.max(tonumber(lastEvent) or 0, nowMicros)
  for index = first, first + count - 1 do
    id = id + 1
    call('XADD', key, digits(id) .. '-0', 'json', ARGV[index])
  end
  lastEvent = id
  call('XTRIM', key, 'MAXLEN', keep + 1)
  call('HSET', WORLD, 'lastEvent', digits(id))
end

-- Another server process may lack writes that the last one acknowledged.
if generation and storedRun ~= run then renew(0) end
`;

export function script(body: string): Script {
  const source = PRELUDE + body;
  return { source, sha: createHash("sha1").update(source).digest("hex") };
}
