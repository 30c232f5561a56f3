import type { FastifyInstance } from "fastify";
import type { Auth } from "../auth.ts";
import { Failure } from "./failure.ts";

declare module "fastify" {
  interface FastifyContextConfig {
    /** The route needs no token. */
    open?: boolean;
  }
}

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** A route is closed unless it says otherwise, so a new one cannot be left open by mistake. */
export function requireAdmin(app: FastifyInstance, auth: Auth): void {
  app.addHook("onRequest", async (request) => {
    if (request.routeOptions.config.open || (request.is404 && !request.url.startsWith("/v1/"))) return;
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
    if (!auth.isAdmin(token))
      throw new Failure("unauthorized", "send the admin token as Authorization: Bearer");
  });
}

/** `dev` has no tokens, so a web page must not reach it: not by its address, and not by a name rebound to it. */
export function requireLoopback(app: FastifyInstance, origins: readonly string[]): void {
  app.addHook("onRequest", async ({ headers: { host = "", origin } }) => {
    if (!LOOPBACK.test(host)) throw new Failure("forbidden", "dev answers only to localhost");
    if (origin !== undefined && origin !== `http://${host}` && !origins.includes(origin)) {
      throw new Failure("forbidden", "dev refuses pages of other origins");
    }
  });
}
