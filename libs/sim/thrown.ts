const MAX_MESSAGE_CHARACTERS = 500;
/** The folder of the engine and the built-in brains, as it shows in both a path and a URL. */
const OWN_FOLDER = import.meta.url.slice("file://".length, import.meta.url.lastIndexOf("sim/"));
/** From here on, a stack holds only those who called the engine. */
const ENTRANCE = /\/sim\/(think|combat\/hook)\.[jt]s:/;
const FILE_AND_LINE = /([^/\\ (]+:\d+):\d+\)?$/;

/** What a brain or hook threw, and where in the world's own code. The folder is left out, as each process has its own. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : error;
  const isPrintable = typeof message !== "object" && typeof message !== "function";
  const text = isPrintable ? String(message) : "it threw something that is no Error";
  const line = error instanceof Error ? lineOf(error) : undefined;
  return text.slice(0, MAX_MESSAGE_CHARACTERS) + (line ? ` (${line})` : "");
}

function lineOf({ stack }: Error): string | undefined {
  for (const frame of String(stack).split("\n    at ").slice(1)) {
    const isOwn = frame.includes(OWN_FOLDER);
    if (isOwn && ENTRANCE.test(frame)) break;
    const line = isOwn || frame.includes("node:") ? undefined : FILE_AND_LINE.exec(frame)?.[1];
    if (line) return line.slice(-MAX_MESSAGE_CHARACTERS);
  }
  return undefined;
}
