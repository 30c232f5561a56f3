import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { hasChromium, startChromium } from "../browser/chromium.ts";
import { startDev } from "../support/cluster.ts";
import { cleanUp, temporaryFolder } from "../support/processes.ts";

const UNITS = 5000;
const FRAMES = 200;
const BUDGET_MS = 8;

/** The real console on a real `dev`, with every unit of a zone on the screen and walking. */
export async function benchConsole(): Promise<void> {
  if (!hasChromium()) return;
  const rows = await measure().finally(cleanUp);
  console.log(`The console with ${UNITS} units in view. The budget is ${BUDGET_MS} ms of script a frame.`);
  console.table(rows);
}

async function measure() {
  const map = join(temporaryFolder(), "field.json");
  const row = (y: number) =>
    Array.from({ length: 256 }, (_, x) => (x % 16 < 2 && y % 16 < 2 ? "#" : ".")).join("");
  writeFileSync(
    map,
    JSON.stringify({ map: Array.from({ length: 192 }, (_, y) => row(y)).join("\n"), region: 64 }),
  );
  const [{ url }, browser] = await Promise.all([startDev(map, "--populate", `${UNITS}`), startChromium()]);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(timeFrames);
  await page.goto(url);
  await page.getByText(`${UNITS.toLocaleString("en")} units in view`).waitFor({ timeout: 120_000 });
  await sample(page, false);
  return { "camera still": await sample(page, false), "camera moving": await sample(page, true) };
}

/** In the page: notes how long each frame's callback takes. */
function timeFrames() {
  const request = window.requestAnimationFrame;
  window.frameTimesMs = [];
  window.requestAnimationFrame = (draw) =>
    request((frameMs) => {
      window.beforeFrame?.();
      const startMs = performance.now();
      draw(frameMs);
      window.frameTimesMs.push(performance.now() - startMs);
    });
}

/** The callbacks are timed by the wall clock. All script, with messages and panels, is by the thread's own. */
async function sample(page: Page, isMoving: boolean) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const scriptMs = async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ScriptDuration")?.value ?? Number.NaN);
  };
  await page.evaluate((moves) => {
    // A slight zoom, out and in by turns, keeps every unit in view and has the ground drawn anew each frame.
    let deltaY = -10;
    const wheel = () => {
      deltaY = -deltaY;
      document
        .getElementById("map")
        .dispatchEvent(new WheelEvent("wheel", { deltaY, clientX: 500, clientY: 400 }));
    };
    window.beforeFrame = moves ? wheel : null;
    window.frameTimesMs = [];
  }, isMoving);
  const beforeMs = await scriptMs();
  await page.waitForFunction((frames) => window.frameTimesMs.length >= frames, FRAMES, {
    polling: 200,
    timeout: 180_000,
  });
  const [afterMs, times] = await Promise.all([scriptMs(), page.evaluate(() => window.frameTimesMs)]);
  await tools.detach();
  const rounded = (ms: number) => Number(ms.toFixed(1));
  const quantile = (share: number) =>
    rounded(times.toSorted((a, b) => a - b)[Math.floor(times.length * share)]);
  return {
    "in view": (await page.locator(".drawn").innerText()).split(" ")[0],
    "drawing p50 ms": quantile(0.5),
    "drawing p95 ms": quantile(0.95),
    "all script, ms a frame": rounded((afterMs - beforeMs) / times.length),
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await benchConsole();
