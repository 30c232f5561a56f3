import { type Command, InvalidArgumentError } from "commander";
import type { Host } from "../../libs/host/host.ts";
import type { WorldOptions } from "../../libs/load/index.ts";
import { GATEWAY_PORT, openWorld, portNumber, takesWorld, wholeNumber } from "./options.ts";

const MAX_SHARDS = 64;

interface DevOptions extends WorldOptions {
  readonly shards: number;
  readonly port?: number;
  readonly allowOrigin?: string[];
}

export function addDev(program: Command): void {
  takesWorld(program.command("dev"))
    .description("run shards, gateway and console in one process, in memory")
    .option("--shards <N>", "how many shards", wholeNumber(1, MAX_SHARDS), 4)
    .option("--port <P>", `the gateway's port (default: ${GATEWAY_PORT}, or any that is free)`, portNumber)
    .option(
      "--allow-origin <URL>",
      "let a game's page connect, such as http://localhost:5173; repeatable",
      addOrigin,
    )
    .action(dev);
}

function addOrigin(text: string, origins: string[] = []): string[] {
  if (/^https?:/.test(text) && URL.canParse(text)) return [...origins, new URL(text).origin];
  throw new InvalidArgumentError("Give an address that starts with http:// or https://.");
}

async function dev(path: string | undefined, options: DevOptions): Promise<void> {
  const { systemClock } = await import("../../libs/backend/system-clock.ts");
  const { LocalCluster } = await import("../../libs/local/local-cluster.ts");
  const { PausableClock } = await import("../../libs/local/pausable-clock.ts");
  const { Telemetry } = await import("../../libs/telemetry/index.ts");
  const { createLog } = await import("../../libs/telemetry/log.ts");
  const { createGateway } = await import("../gateway/index.ts");
  const { devRoutes } = await import("./dev-routes.ts");
  const { listen, prepared, stopOnSignal } = await import("./process.ts");
  const { showStatus } = await import("./status-line.ts");
  const { WorldWatcher } = await import("./watch-world.ts");
  const world = await openWorld(path, options);

  const log = createLog("dev");
  const clock = new PausableClock(systemClock);
  const telemetry = new Telemetry(log);
  const observer = telemetry.watchHosts((): Host[] => [...cluster.hosts.values()]);
  const watcher = new WorldWatcher(path, options, world);
  const files = { content: prepared(world.content), bundle: world.bundle, loadBundle: watcher.loadBundle };
  const cluster = new LocalCluster({ clock, log, observer, ...files }, options.shards);
  const { router, store, bus } = cluster;
  const app = createGateway({
    ...{ router, store, bus, log },
    // The gateway keeps real time, so that a paused world can be looked at.
    clock: systemClock,
    dev: { origins: options.allowOrigin ?? [] },
    extend(routes) {
      devRoutes(routes, cluster, clock, MAX_SHARDS);
      telemetry.serveGateway(routes, router);
    },
  });
  // The world ends with the process, so no request is worth waiting for. In a pause it would never end.
  app.addHook("preClose", async () => app.server.closeAllConnections());
  const stop = async (): Promise<void> => {
    watcher.stop();
    await app.close();
    cluster.stop();
  };
  const address = await listen(app, "127.0.0.1", options.port, GATEWAY_PORT).catch(async (error) => {
    await stop();
    throw error;
  });
  stopOnSignal(stop);
  watcher.start(cluster);
  process.stdout.write(`Droveway is running at ${address}\n`);
  showStatus(router, clock);
}
