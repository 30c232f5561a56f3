import { Composer, type CST, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, Parser } from "yaml";
import { MAX_NESTING } from "./limits.ts";
import type { Path, Source } from "./place.ts";
import { plainValueOf } from "./plain-value.ts";
import { InputError, type Problem } from "./problems.ts";

/** A YAML or JSON file as plain data, which still knows the line of each value. */
export interface Document extends Source {
  readonly value: unknown;
}

const SYNTAX_FIXES: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_INDENT: "Line it up with its neighbours, and close every bracket above it.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put quotes round a value that holds ": ".',
  MULTILINE_IMPLICIT_KEY: 'Put ": " after the key, with the space.',
  BAD_DQ_ESCAPE: "Write paths with / instead of \\.",
};

export function parseDocument(text: string, file: string): Document {
  const lines = new LineCounter();
  const lineAt = (offset: number): number => lines.linePos(offset).line;
  const refuse = (offset: number, message: string, fix?: string): never => {
    throw new InputError({ file, line: lineAt(offset), message, fix });
  };
  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({ uniqueKeys: false });
  const documents = [...composer.compose(tokensOf(text, lines, refuse), true, text.length)];
  const [document, second] = documents.filter(({ contents }, index) => index === 0 || !isBlank(contents));
  if (second) refuse(second.range[0], "a second document starts here", 'Remove the line "---".');
  // Later syntax errors are mostly echoes of the first.
  const problems = document.errors.slice(0, 1).map(
    ({ code, message, pos }): Problem => ({
      file,
      line: lineAt(pos[0]),
      message: `this is not valid ${/\.json$/i.test(file) ? "JSON" : "YAML"}: ${message.slice(0, 200)}`,
      fix: SYNTAX_FIXES[code] ?? "Check the brackets, commas, quotes and indentation up to this line.",
    }),
  );
  if (problems.length > 0) throw new InputError(problems);
  return {
    file,
    value: plainValueOf(document.contents, refuse),
    lineOf: (path) => lineAt(offsetOf(document.contents, path, text)),
  };
}

function isBlank(node: unknown): boolean {
  return node === null || (isScalar(node) && node.value === null);
}

/** Drives the parser token by token, to stop at deep nesting before it costs anything. */
function* tokensOf(
  text: string,
  lines: LineCounter,
  refuse: (offset: number, message: string, fix: string) => never,
): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_NESTING) {
      refuse(parser.offset, `values are nested more than ${MAX_NESTING} deep`, "Flatten them.");
    }
  }
  yield* parser.end();
}

/** Where the value at `path` is written, or else the nearest thing round it. */
function offsetOf(root: unknown, path: Path, text: string): number {
  let node = root;
  let found = root;
  for (const step of path) {
    // The first row of a block of text is on the line after its `|`.
    if (isScalar(node) && node.type?.startsWith("BLOCK")) return text.indexOf("\n", node.range?.[0]) + 1;
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && (key.source ?? key.value) === step)
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    found = pair?.key ?? node ?? found;
  }
  return isNode(found) ? (found.range?.[0] ?? 0) : 0;
}
