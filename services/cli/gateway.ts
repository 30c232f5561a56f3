import { type Command, Option } from "commander";
import type { WorldOptions } from "../../libs/load/index.ts";
import { DEFAULT_LIMITS } from "../gateway/limits.ts";
import { durationMs, GATEWAY_PORT, openWorld, portNumber, takesWorld, wholeNumber } from "./options.ts";

interface GatewayOptions extends WorldOptions {
  readonly port: number;
  readonly host: string;
  readonly grace: number;
  readonly maxConnections: number;
}

export function addGateway(program: Command): void {
  const { graceMs, connections } = DEFAULT_LIMITS;
  takesWorld(program.command("gateway"))
    .description("run one gateway: the HTTP API, the WebSocket and the console")
    .option("--port <P>", "the port to listen on", portNumber, GATEWAY_PORT)
    .option("--host <ADDRESS>", "the address to listen on", "0.0.0.0")
    .addOption(
      new Option("--grace <DURATION>", "how long a player outlasts its connection")
        .argParser(durationMs)
        .default(graceMs, `${graceMs / 1000}s`),
    )
    .option("--max-connections <N>", "turn away sockets beyond this", wholeNumber(1), connections)
    .addHelpText(
      "after",
      "\nIt reads REDIS_URL, NATS_URL, DROVEWAY_ADMIN_TOKEN, and DROVEWAY_JWT_SECRET or DROVEWAY_JWKS_URL.",
    )
    .action(gateway);
}

async function gateway(path: string | undefined, options: GatewayOptions): Promise<void> {
  const { readSecrets } = await import("../gateway/auth.ts");
  const auth = readSecrets(process.env);
  const { connectBackend } = await import("../../libs/backend/connect.ts");
  const { systemClock: clock } = await import("../../libs/backend/system-clock.ts");
  const { Router } = await import("../../libs/routing/router.ts");
  const { startTracing, Telemetry } = await import("../../libs/telemetry/index.ts");
  const { createLog } = await import("../../libs/telemetry/log.ts");
  const { createGateway } = await import("../gateway/index.ts");
  const { contentOfBundle, listen, processId, stopOnSignal } = await import("./process.ts");
  const { content } = await openWorld(path, options);

  const id = processId();
  const log = createLog(id);
  const telemetry = new Telemetry(log, await startTracing("gateway", id, log));
  const backend = connectBackend(process.env, log);
  const { store } = backend;
  const bus = telemetry.watchBackend(backend);
  const router = new Router({ id, clock, bus, store, log, content, loadBundle: contentOfBundle });
  const limits = { graceMs: options.grace, connections: options.maxConnections };
  const app = createGateway({
    router,
    store,
    bus,
    clock,
    log,
    auth,
    limits,
    extend: (routes) => telemetry.serveGateway(routes, router),
  });
  const stop = async (): Promise<void> => {
    await app.close();
    router.stop();
    await backend.close();
    await telemetry.close();
  };
  const address = await listen(app, options.host, options.port, GATEWAY_PORT).catch(async (error) => {
    await stop();
    throw error;
  });
  stopOnSignal(stop);
  router.start();
  log.info({ address }, "the gateway has started");
}
