import websocket from "@fastify/websocket";
import type { FastifyInstance } from "fastify";
import type { Hub } from "./hub.ts";

/** How long a peer has to answer a close frame. Until then it holds a socket and its backlog. */
const CLOSE_MS = 2000;

/** It goes before the guards, since it is what hangs up on an upgrade that they refuse. */
export function acceptSockets(app: FastifyInstance, hub: Hub): void {
  const options = {
    maxPayload: hub.context.limits.serverMessageBytes,
    closeTimeout: CLOSE_MS,
    clientTracking: false,
  };
  app.register(websocket, {
    options,
    // After a frame that breaks the WebSocket protocol, `ws` closes by itself, with the fitting code.
    errorHandler() {},
    preClose: async () => hub.close(),
  });
}

export function socketRoute(app: FastifyInstance, hub: Hub): void {
  // Browsers cannot set headers on a WebSocket, so the token comes in the first message.
  app.get("/v1/ws", { websocket: true, config: { open: true } }, (socket) => {
    const connection = hub.accept(socket);
    socket.on("message", (bytes: Buffer) => connection.receive(bytes));
    socket.on("ping", () => connection.receive(null));
    socket.on("pong", () => connection.receive(null));
    socket.on("error", (error) =>
      connection.end(
        error instanceof RangeError && /payload/i.test(error.message) ? "too-big" : "bad-message",
      ),
    );
    socket.on("close", () => connection.end("lost"));
  });
}
