import type { Bus } from "../ports/bus.ts";

interface Tap {
  /** Gives the bytes to send. */
  sending(subject: string, message: Uint8Array): Uint8Array;
  received(subject: string, message: Uint8Array): void;
}

/** The same bus, with a tap that sees each message first. */
export function tapped(bus: Bus, tap: Tap): Bus {
  return {
    get connected() {
      return bus.connected;
    },
    publish: (subject, message) => bus.publish(subject, tap.sending(subject, message)),
    subscribe: (subject, listener) =>
      bus.subscribe(subject, (message) => {
        tap.received(subject, message);
        listener(message);
      }),
    close: () => bus.close(),
  };
}
