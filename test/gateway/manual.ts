import { readFileSync } from "node:fs";

export function page(name) {
  return readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");
}

/** The code block whose opening fence ends in `label`. */
export function example(name, label) {
  return new RegExp(`\`\`\`\\w+ ${label}\\n([^]*?)\`\`\``).exec(page(name))[1];
}
