import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Fastify from "fastify";
import { expect, test } from "vitest";
import { silentLog } from "../../libs/ports/log.ts";
import { consoleFiles } from "../../services/gateway/http/console-files.ts";
import { answerFailures } from "../../services/gateway/http/failure.ts";
import { temporaryFolder } from "../support/processes.ts";

function serve(files) {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "assets"));
  for (const name of files) writeFileSync(join(folder, name), `text of ${name}`);
  const app = Fastify();
  answerFailures(app, silentLog);
  consoleFiles(app, folder);
  return app;
}

test("the page is always fetched anew, under a strict policy, and its assets are kept", async () => {
  const app = serve(["index.html", "assets/index-1a.js"]);
  const [page, script] = await Promise.all([
    app.inject("/?from=bookmark"),
    app.inject("/assets/index-1a.js"),
  ]);
  expect([page.body, page.headers["cache-control"]]).toEqual(["text of index.html", "no-cache"]);
  expect(page.headers["content-security-policy"]).toMatch(/^default-src 'none'.*frame-ancestors 'none'/);
  expect(page.headers["content-security-policy"]).not.toMatch(/unsafe|\*|https?:|data:/);
  expect(script.headers["content-type"]).toMatch(/^text\/javascript/);
  expect(script.headers["cache-control"]).toMatch(/immutable/);
});

test.each(["/notes.txt", "/assets/..%2fnotes.txt", "/assets/", "/assets/other.js"])(
  "%s is not served",
  async (url) => {
    expect((await serve(["index.html", "notes.txt"]).inject(url)).statusCode).toBe(404);
  },
);

test("without a build, the page says how to make one", async () => {
  expect((await serve([]).inject("/")).json().reason).toMatch(/npm run build/);
});
