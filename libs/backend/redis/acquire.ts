import { script } from "./script.ts";

/** Arguments: generation, shard, lease, and the regions. The reply has each one's new epoch, or zero. */
export const ACQUIRE = script(`
local isOpen = generation == ARGV[1] and frozenUntil <= now
local shard, leaseUntil, epochs = ARGV[2], now + ARGV[3], {}
-- A record has a fixed size, so it names its owner by a hash.
local mark = tonumber(string.sub(redis.sha1hex(shard), 1, 7), 16) * 2 ^ 24
  + tonumber(string.sub(redis.sha1hex(shard), 8, 13), 16) + 1
local isNamed = call('HEXISTS', OWNERS, digits(mark)) == 1

local function nameOwner()
  local records, inUse = readRecords(), {}
  for at = 1, #records, RECORD_BYTES do inUse[(struct.unpack('<d', records, at))] = true end
  call('HSET', OWNERS, digits(mark), shard)
  for _, other in ipairs(call('HKEYS', OWNERS)) do
    if not inUse[tonumber(other)] then call('HDEL', OWNERS, other) end
  end
  isNamed = true
end

local function acquire(region)
  if not (isOpen and region and isRegion(region)) then return 0 end
  local at = region * RECORD_BYTES
  local owner, heldUntil, epoch = struct.unpack(RECORD, call('GETRANGE', REGIONS, at, at + RECORD_BYTES - 1))
  if owner ~= NOBODY and owner ~= mark and heldUntil > now then return 0 end
  call('SETRANGE', REGIONS, at, struct.pack('<ddd', mark, leaseUntil, epoch + 1))
  if not isNamed then nameOwner() end
  return epoch + 1
end

for index = 4, #ARGV do epochs[index - 3] = acquire(tonumber(ARGV[index])) end
return epochs
`);
