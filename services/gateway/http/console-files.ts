import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import type { FastifyInstance } from "fastify";
import { packagePath } from "../../../libs/load/package.ts";
import { Failure } from "./failure.ts";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** The page holds the admin token, so it runs only its own code, and talks only to its own gateway. */
const POLICY = [
  "default-src 'none'",
  ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
  ...["base-uri", "form-action", "frame-ancestors"].map((kind) => `${kind} 'none'`),
  "require-trusted-types-for 'script'",
].join("; ");

/** They hold no secret, and the page asks for the token itself. */
const OPEN = { config: { open: true }, schema: { hide: true } };

/** Serves the built console at `/`. Each file is a route of its own, so no request ever names a path on disk. */
export function consoleFiles(app: FastifyInstance, folder = packagePath("dist/console")): void {
  if (!existsSync(join(folder, "index.html"))) {
    app.get("/", OPEN, async () => {
      throw new Failure("not-found", 'the console is not built. Run "npm run build", and start again');
    });
    return;
  }
  for (const name of ["index.html", ...readdirSync(join(folder, "assets")).map((file) => `assets/${file}`)]) {
    const bytes = readFileSync(join(folder, name));
    const isPage = name === "index.html";
    const headers = {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
      "content-security-policy": POLICY,
      "x-content-type-options": "nosniff",
      // An asset's name holds a digest of its content.
      "cache-control": isPage ? "no-cache" : "max-age=31536000, immutable",
    };
    app.get(isPage ? "/" : `/${name}`, OPEN, (_, reply) => reply.headers(headers).send(bytes));
  }
}
