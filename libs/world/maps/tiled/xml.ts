import { XMLParser, XMLValidator } from "fast-xml-parser";
import { refuse } from "../game-map.ts";
import { lineCounter } from "../json.ts";
import { RESAVE } from "../node.ts";
import { lineEndsOf, skim } from "./skim.ts";

export interface XmlElement {
  readonly tag: string;
  readonly line: number;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly XmlElement[];
  readonly text: string;
}

/** With `preserveOrder`, an element is `{ tag: children, ":@": attributes }`. */
type Parsed = Record<string | symbol, unknown>;
const START = XMLParser.getMetaDataSymbol() as symbol;

const parser = new XMLParser({
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  ignoreDeclaration: true,
  ignorePiTags: true,
  parseTagValue: false,
  trimValues: false,
  processEntities: false,
});

export function parseXml(source: string, file: string): XmlElement {
  const { text, bodies } = skim(withoutDoctype(source), file);
  const start = text.indexOf("<");
  const verdict = XMLValidator.validate(text.slice(start));
  if (verdict !== true) {
    // The validator puts a file that ends too early at line 1.
    const isCutShort = /^Invalid '\[|^Unclosed tag/.test(verdict.err.msg);
    const line = isCutShort
      ? lineCounter(text)(text.length)
      : lineCounter(text)(start) + verdict.err.line - 1;
    refuse(
      { file, line },
      `this is not valid XML: ${isCutShort ? "it ends too early" : verdict.err.msg}`,
      RESAVE,
    );
  }
  return (
    elementsOf(parse(text, file), lineCounter(text), bodies)[0] ??
    refuse({ file }, "the file is empty", RESAVE)
  );
}

function parse(text: string, file: string): Parsed[] {
  try {
    return parser.parse(text);
  } catch (error) {
    return refuse({ file }, `this is not valid XML: ${(error as Error).message}`, RESAVE);
  }
}

/** Old maps name a DTD. Nothing that it names or declares is ever read. Its line ends stay. */
function withoutDoctype(text: string): string {
  const doctype = /<!DOCTYPE[^[>]*(\[.*?\]\s*)?>/isy;
  doctype.lastIndex = text.search(/<!DOCTYPE|<\w/i);
  return text.replace(doctype, lineEndsOf);
}

function elementsOf(
  nodes: readonly Parsed[],
  lineAt: (offset: number) => number,
  bodies: ReadonlyMap<number, string>,
): XmlElement[] {
  return nodes.flatMap((node) => {
    const [tag] = Object.keys(node);
    if (tag === "#text") return [];
    const content = node[tag] as Parsed[];
    const attributes = Object.entries((node[":@"] ?? {}) as Record<string, string>);
    const start = (node[START] as { startIndex: number } | undefined)?.startIndex ?? 0;
    return {
      tag,
      line: lineAt(start),
      attributes: Object.fromEntries(attributes.map(([name, value]) => [name, unescapeXml(value)])),
      children: elementsOf(content, lineAt, bodies),
      text: bodies.get(start) ?? unescapeXml(content.map((part) => part["#text"] ?? "").join("")),
    };
  });
}

const ESCAPES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Only XML's own escapes. An entity that a file declares stays as it was written. */
function unescapeXml(text: string): string {
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,6}|x[\da-fA-F]{1,5}));/g, (_, name, code) =>
    name ? ESCAPES[name] : String.fromCodePoint(Number(`0${code}`)),
  );
}
