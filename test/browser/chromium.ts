import { chromium } from "playwright-core";
import { needs } from "../support/needs.ts";
import { onCleanUp } from "../support/processes.ts";
import { findProgram } from "../support/programs.ts";

/** The browser talks to the gateway under test, and to nobody else. */
const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];
/** Without a graphics card, imitating one costs far more than plain software drawing. */
const NO_GPU = "--disable-gpu";
/** Text without coloured fringes suits a screenshot on any screen. */
const GREY_TEXT = "--disable-lcd-text";

const program = findProgram("chromium") ?? findProgram("chromium-browser");

export function hasChromium() {
  return needs(
    "Chromium",
    program !== null,
    "Put `chromium` on the PATH, as `apt-get install chromium` does.",
  );
}

export async function startChromium() {
  const browser = await chromium.launch({
    executablePath: program?.path,
    args: [...FLAGS, NO_GPU, GREY_TEXT],
  });
  onCleanUp(() => browser.close());
  return browser;
}
