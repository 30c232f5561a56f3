import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { eventually, temporaryFolder } from "../support/processes.ts";
import { field } from "../support/worlds.ts";

/** The middle of a field, which is the middle of the screen when the page opens. */
export const MIDDLE = [32, 12];

/** A world file: an open field whose first border is three and a half tiles east of its middle. */
export function fieldWorld(rest = {}, path = join(temporaryFolder(), "world.json")) {
  const map = field(65, 25);
  writeFileSync(path, JSON.stringify({ map, region: 36, alwaysAwake: true, ...rest }));
  return path;
}

/** Opens the console. The test fails if the page throws, breaks its policy or asks another host for anything. */
export async function openConsole(browser, url, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1100, height: 700 },
    reducedMotion: "reduce",
    ...options,
  });
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "console",
    (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  const received = { bytes: 0 };
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      received.bytes += payload.length;
    }),
  );
  await page.addInitScript(slowFrames);
  await page.goto(url);
  const map = page.getByRole("application", { name: "Map" });
  const panel = (name) => page.getByRole("region", { name, exact: true });
  return {
    page,
    map,
    panel,
    received,
    button: (name) => page.getByRole("button", { name, exact: typeof name === "string" }),
    /** A line of the inspector, such as "Region". */
    fact: (name) => panel("Inspector").locator(`dt:text-is("${name}") + dd`),
    link: page.getByLabel("Connection"),
    legend: page.locator("footer"),
    /** The colour on one of the map's two canvases, so many pixels from the middle. */
    colour: (layer, dx, dy) =>
      map.locator("canvas").nth(["ground", "units"].indexOf(layer)).evaluate(colourAt, [dx, dy]),
  };
}

/** In the page: the darkest of a few pixels, which leaves out the lines between tiles. */
function colourAt(canvas, [dx, dy]) {
  const { data } = canvas.getContext("2d").getImageData(canvas.width / 2 + dx, canvas.height / 2 + dy, 5, 5);
  return [0, 1, 2, 3].map((channel) => Math.min(...data.filter((_, index) => index % 4 === channel)));
}

/** In the page: ten frames a second, which leaves a machine without a graphics card some time for the world. */
function slowFrames() {
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (draw) => setTimeout(() => request(draw), 100);
}

/** Waits until an element's text matches, and gives the match. */
export function shows(locator, pattern: RegExp) {
  return eventually(async () => {
    const text = await locator.innerText();
    expect(text).toMatch(pattern);
    return pattern.exec(text);
  });
}
