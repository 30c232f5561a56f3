import { lineCounter } from "../json.ts";
import { budget, checkNesting, MAX_NODES } from "../limits.ts";

const MAX_MARKUP_CHARACTERS = 2 ** 25;
const MARKUP =
  /<(\/?)([^\s<>/!?]+)(?=[\s/>])[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*){0,256}>|<!--|<!\[CDATA\[/g;

/**
 * A quick look at every tag, since the XML parser builds its whole tree before we see any of it.
 * It checks the limits, and lifts out the inside of each `<data>`, which may hold millions of tiles.
 * `bodies` has those by the offset of their tag in the `text` that is left.
 */
export function skim(source: string, file: string): { text: string; bodies: Map<number, string> } {
  const spend = budget(MAX_NODES, "elements");
  const lineAt = lineCounter(source);
  const markup = new RegExp(MARKUP);
  const bodies = new Map<number, string>();
  const skipTo = (end: string) => {
    const found = source.indexOf(end, markup.lastIndex);
    markup.lastIndex = found < 0 ? source.length : found;
  };
  let [text, copied, depth] = ["", 0, 0];
  for (let found = markup.exec(source); found; found = markup.exec(source)) {
    const [whole, closes, tag] = found;
    const origin = { file, line: lineAt(found.index) };
    const opens = tag !== undefined && !closes && !whole.endsWith("/>");
    spend(closes && depth > 0 ? 0 : 1, origin);
    if (closes) depth--;
    if (opens) checkNesting(++depth, origin);
    if (tag === undefined) skipTo(whole === "<!--" ? "-->" : "]]>");
    if (!opens || tag !== "data") continue;
    skipTo("</data");
    const body = source.slice(found.index + whole.length, markup.lastIndex);
    text += source.slice(copied, found.index);
    bodies.set(text.length, body);
    text += whole + lineEndsOf(body);
    copied = markup.lastIndex;
  }
  text += source.slice(copied);
  budget(MAX_MARKUP_CHARACTERS, "characters of XML apart from its tiles")(text.length, { file });
  return { text, bodies };
}

/** What to leave in place of some text, so that all after it keeps its line. */
export function lineEndsOf(text: string): string {
  return "\n".repeat(lineCounter(text)(text.length) - 1);
}
