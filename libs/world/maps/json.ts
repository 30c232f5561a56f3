import { type Origin, refuse } from "./game-map.ts";
import { budget, checkMapSize, checkNesting, MAX_NODES } from "./limits.ts";
import { isFields, LINE, Node, RESAVE } from "./node.ts";

export function parseJson(text: string, file: string): Node {
  const lines = objectLines(text, file);
  const root = parse(text, file);
  if (!isFields(root)) refuse({ file, line: 1 }, "the file should hold one JSON object", RESAVE);
  noteLines(root, lines.values());
  return new Node(root, { file });
}

/** The line of each `{`, in order. It runs before the parser, which has no limits of its own. */
function objectLines(text: string, file: string): number[] {
  const spend = budget(MAX_NODES, "objects and lists");
  const marks = /["\\{}[\]\n]/g;
  const lines: number[] = [];
  const size = { width: 1, height: 1 };
  let [line, depth, inString] = [1, 0, false];
  while (marks.test(text)) {
    const mark = text[marks.lastIndex - 1];
    if (mark === "\n") line++;
    else if (mark === "\\") marks.lastIndex++;
    else if (mark === '"') {
      inString = !inString;
      if (inString && depth === 1)
        checkSize(text.slice(marks.lastIndex, marks.lastIndex + 64), size, { file, line });
    } else if (inString) continue;
    else if (mark === "}" || mark === "]") depth--;
    else {
      checkNesting(++depth, { file, line });
      spend(1, { file, line });
      if (mark === "{") lines.push(line);
    }
  }
  return lines;
}

/** A map states its size at the top level, so one that is too large need not be parsed to be refused. */
function checkSize(key: string, size: { width: number; height: number }, origin: Origin): void {
  const [, side, tiles] = /^(width|height)"\s*:\s*([1-9]\d*)/.exec(key) ?? [];
  if (side === "width" || side === "height") size[side] = Number(tiles);
  if (Math.min(size.width, size.height) > 1) checkMapSize(size.width, size.height, origin);
}

function noteLines(value: object, lines: Iterator<number>): void {
  if (isFields(value)) value[LINE] = lines.next().value;
  for (const child of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof child === "object" && child !== null) noteLines(child, lines);
  }
}

function parse(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const line = lineCounter(text)(offsetOf(message, text));
    const cause = message.replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, "");
    return refuse({ file, line }, `this is not valid JSON: ${cause}`, RESAVE);
  }
}

/** V8 gives a position, or else quotes the ten characters on each side of the fault. */
function offsetOf(message: string, text: string): number {
  const position = /at position (\d+)/.exec(message);
  if (position) return Number(position[1]);
  const excerpt = /, (\.\.\.)?"(.*)"(\.\.\.)? is not valid/s.exec(message);
  return excerpt ? text.indexOf(excerpt[2]) + (excerpt[1] ? 10 : 0) : text.length;
}

/** Gives the line of an offset in the text. Offsets must be asked for in order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let end = text.indexOf("\n");
  return (offset) => {
    for (; end >= 0 && end < offset; line++) end = text.indexOf("\n", end + 1);
    return line;
  };
}
