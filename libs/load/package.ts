import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Built, this file lies one folder deeper, under `dist`. */
const ROOT = new URL(
  existsSync(new URL("../../package.json", import.meta.url)) ? "../../" : "../../../",
  import.meta.url,
);

/** The path of something that ships in the package, such as `examples/frontier`. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(relative, ROOT));
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
}
