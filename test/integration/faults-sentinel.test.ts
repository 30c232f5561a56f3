import { expect, test } from "vitest";
import { WORLD } from "../faults/audit/cast.ts";
import { Fleet, PATIENCE_MS } from "../faults/real/fleet.ts";
import { startAudit } from "../faults/real/watch.ts";
import { eventually } from "../support/processes.ts";
import { startSentinel } from "../support/sentinel.ts";
import { hasLocalServers, startNats } from "../support/servers.ts";

test.runIf(hasLocalServers())(
  "real processes come through a Sentinel failover, with all that the replica had",
  { timeout: 3 * PATIENCE_MS },
  async () => {
    const [sentinel, nats] = await Promise.all([startSentinel(), startNats()]);
    const fleet = new Fleet({ ...sentinel.env, NATS_URL: nats.url }, [WORLD]);
    await Promise.all(["shard", "shard", "gateway"].map((kind) => fleet.add(kind)));
    const before = await fleet.settled();
    const audit = await startAudit(fleet);
    const { history, gameServer } = audit;
    await eventually(() => history.deeds.length > 20);

    const keptMs = history.clock.nowMs();
    await sentinel.replicated();
    await sentinel.master.stop();
    history.lose(keptMs);
    const after = await fleet.settled();
    await gameServer.send();

    expect(after.world.generation).not.toBe(before.world.generation);
    expect(after.world.originMs).toBe(before.world.originMs);
    expect(await audit.finish(PATIENCE_MS)).toEqual([]);
  },
);
