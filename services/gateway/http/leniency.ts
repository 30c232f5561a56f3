import type { FastifyInstance } from "fastify";

/** Takes requests as people type them into `curl`, or as a template fills them in. */
export function readLeniently(app: FastifyInstance): void {
  // A body can only be JSON, whatever it is labelled. Tokens and origins keep forms out, not the label.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "string" }, app.getDefaultJsonParser("error", "error"));
  // `?limit=&cursor=` means the defaults.
  app.addHook("preValidation", async (request) => {
    request.query = Object.fromEntries(Object.entries(request.query ?? {}).filter(([, text]) => text !== ""));
  });
}
