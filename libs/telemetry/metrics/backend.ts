import type { Bus } from "../../ports/bus.ts";
import type { Store } from "../../ports/store.ts";
import { tapped } from "../tap.ts";
import { type Metrics, zeros } from "./registry.ts";

/** Gives a bus that counts what passes through it. */
export function addBackendMetrics(metrics: Metrics, bus: Bus, store: Store): Bus {
  const bytes = zeros(["sent", "received"]);
  metrics.counter("bus_bytes", "Bytes to and from NATS.", ["direction"], () => Object.entries(bytes));
  metrics.gauge("backend_connected", "1 while the server is connected.", ["server"], () => [
    ["nats", Number(bus.connected)],
    ["redis", Number(store.connected)],
  ]);
  return tapped(bus, {
    sending(_, message) {
      bytes.sent += message.length;
      return message;
    },
    received(_, message) {
      bytes.received += message.length;
    },
  });
}
