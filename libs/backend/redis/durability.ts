import type { Redis } from "ioredis";

/** Sentences on the server's settings that can lose what it acknowledged. */
export async function durabilityWarnings(redis: Redis): Promise<string[]> {
  const info = await redis.info();
  const warnings: string[] = [];
  if (/^aof_enabled:0/m.test(info)) {
    warnings.push("Redis has no append-only file, so its restart rewinds the world. Set appendonly yes.");
  } else {
    // Hosted servers often forbid CONFIG.
    const [, fsync] = await redis.config("GET", "appendfsync").catch(() => []);
    if (fsync === "everysec" || fsync === "no") {
      const loss = "so a power cut can rewind the world by a second or more";
      warnings.push(`Redis has appendfsync ${fsync}, ${loss}. Set appendfsync always.`);
    }
  }
  if (/^maxmemory_policy:(?!noeviction)/m.test(info)) {
    warnings.push("Redis may evict the world's keys when it is full. Set maxmemory-policy noeviction.");
  }
  return warnings;
}
