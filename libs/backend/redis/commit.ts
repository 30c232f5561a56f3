import type { Verdict, Write } from "../../ports/store.ts";
import { asBuffer } from "../bytes.ts";
import type { Argument } from "./link.ts";
import { script } from "./script.ts";

const WRITE_BYTES = 62;
const [NO_ENTRY, ENTRY, SNAPSHOT] = [0, 1, 2];
const VERDICTS: Readonly<Record<string, Verdict>> = { s: "stored", f: "fenced", b: "behind" };

/**
 * Arguments: generation, lease, feed length, all writes packed in one string, and then for each entry its
 * bytes, zone and events. The reply has a letter for each write. One without an entry costs no command of
 * its own: the records are read at once, and written in runs of neighbours.
 */
export const COMMIT = script(`
local writes, leaseUntil, keep = ARGV[4], now + ARGV[2], tonumber(ARGV[3])
local count = #writes / ${WRITE_BYTES}
if generation ~= ARGV[1] then return string.rep('f', count) end
local decode, encode = struct.unpack, struct.pack

local lowest, highest = regionCount, 0
for at = 1, #writes, ${WRITE_BYTES} do
  local region = decode('<d', writes, at)
  if isRegion(region) then
    if region < lowest then lowest = region end
    if region > highest then highest = region end
  end
end
local records = call('GETRANGE', REGIONS, lowest * RECORD_BYTES, (highest + 1) * RECORD_BYTES - 1)

local changed, entries, nextArgument = {}, {}, 5
local function judge(region, epoch, commit, tick, units, load, kind, release, eventCount, storedTick)
  local argument, hasEntry = nextArgument, kind ~= ${NO_ENTRY}
  if hasEntry then nextArgument = argument + 2 + eventCount end
  if not isRegion(region) then return 'b' end
  local owner, _, lastEpoch, lastCommit, lastTick, lastUnits, lastLoad =
    decode(RECORD, changed[region] or records, changed[region] and 1 or (region - lowest) * RECORD_BYTES + 1)
  if epoch < lastEpoch then return 'f' end
  if epoch ~= lastEpoch or storedTick > lastTick or commit > lastCommit + (hasEntry and 1 or 0) then return 'b' end
  if commit < lastCommit then return 's' end
  if commit > lastCommit then
    local key = prefix .. 'journal:' .. region
    if call('LLEN', key) == 0 and kind ~= ${SNAPSHOT} then return 'b' end
    if eventCount > 0 then checkFeed(ARGV[argument + 1]) end
    entries[#entries + 1] = { key, kind, argument, eventCount }
  elseif tick < lastTick then
    -- A repeat that arrives late must not turn the status back.
    tick, units, load = lastTick, lastUnits, lastLoad
  end
  changed[region] = encode(RECORD, release == 1 and NOBODY or owner, leaseUntil, epoch, commit, tick, units, load)
  return 's'
end
local verdicts = {}
for index = 1, count do
  verdicts[index] = judge(decode('<ddddddBBI4d', writes, (index - 1) * ${WRITE_BYTES} + 1))
end

-- These come first: a full server refuses them, and with them the whole call.
for first in pairs(changed) do
  if not changed[first - 1] then
    local last = first
    while changed[last + 1] do last = last + 1 end
    call('SETRANGE', REGIONS, digits(first * RECORD_BYTES), table.concat(changed, '', first, last))
  end
end
for _, entry in ipairs(entries) do
  local key, kind, argument, eventCount = unpack(entry)
  if kind == ${SNAPSHOT} then call('UNLINK', key) end
  call('RPUSH', key, ARGV[argument])
  appendEvents(ARGV[argument + 1], argument + 2, eventCount, keep)
end
return table.concat(verdicts)
`);

export function encodeWrites(writes: readonly Write[]): Argument[] {
  const view = new DataView(new ArrayBuffer(writes.length * WRITE_BYTES));
  const args: Argument[] = [Buffer.from(view.buffer)];
  writes.forEach(({ region, epoch, commit, tick, units, load, entry, release, storedTick = 0 }, index) => {
    const at = index * WRITE_BYTES;
    view.setFloat64(at, region, true);
    view.setFloat64(at + 8, epoch, true);
    view.setFloat64(at + 16, commit, true);
    view.setFloat64(at + 24, tick, true);
    view.setFloat64(at + 32, units, true);
    view.setFloat64(at + 40, load, true);
    view.setUint8(at + 49, release ? 1 : 0);
    view.setFloat64(at + 54, storedTick, true);
    if (!entry) return;
    view.setUint8(at + 48, entry.isSnapshot ? SNAPSHOT : ENTRY);
    view.setUint32(at + 50, entry.events.length, true);
    args.push(asBuffer(entry.bytes), entry.zone);
    for (const event of entry.events) args.push(event);
  });
  return args;
}

export function decodeVerdicts(letters: Buffer): Verdict[] {
  return Array.from(String(letters), (letter) => VERDICTS[letter]);
}
