type MapFormat = "tiled" | "ldtk" | "moving-ai" | "text";

/** The format shows in the content, since games save their maps under any extension. */
export function formatOf(text: string): MapFormat | undefined {
  if (/^\s*</.test(text)) return "tiled";
  if (/^\s*\{/.test(text)) {
    if (/"(jsonVersion|layerInstances)"\s*:/.test(text)) return "ldtk";
    return /"(tilewidth|tiledversion|orientation)"\s*:/.test(text) ? "tiled" : undefined;
  }
  if (/^\s*(type[ \t]+\w|(height|width)[ \t]+\d)/i.test(text)) return "moving-ai";
  // A world file may open with a row of `#`, but it cannot do without a colon.
  return /^\s*[.#~]/.test(text) && !text.includes(":") ? "text" : undefined;
}

/** Whether a file's text is a bare map rather than a world file. */
export function isMap(text: string): boolean {
  return formatOf(text) !== undefined;
}
