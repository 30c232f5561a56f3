import type { FastifyInstance } from "fastify";

/** A request under way at `close` is answered, but its connection must not then be kept alive: `close` waits for it. */
export function hangUpWhenClosing(app: FastifyInstance): void {
  let isClosing = false;
  app.addHook("preClose", async () => {
    isClosing = true;
  });
  app.addHook("onSend", async (_, reply) => {
    if (isClosing) reply.header("connection", "close");
  });
}
