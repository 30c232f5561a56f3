import type { Files } from "../../files.ts";
import { type Problem, quote, suggest } from "../../problems.ts";
import { refuse } from "../game-map.ts";
import { parseJson } from "../json.ts";
import { linkedPath, readLinked } from "../linked.ts";
import type { Node } from "../node.ts";

interface Listed {
  readonly level: Node;
  readonly name: string;
  /** With its world's name, in a project of several worlds. */
  readonly fullName: string;
}

/** The level that a zone asks for, or else the first, read from its own file if it has one. */
export function levelOf(project: Node, wanted: string | undefined, files: Files, warnings: Problem[]): Node {
  // A level's own file serves as a map too.
  if (project.has("layerInstances")) return project;
  const all = [project, ...project.children("worlds")].flatMap((world) =>
    world.children("levels").map((level): Listed => {
      const name = level.text("identifier");
      return { level, name, fullName: world === project ? name : `${world.text("identifier")}/${name}` };
    }),
  );
  if (all.length === 0) refuse(project.origin, "the project has no level", "Add one in LDtk.");
  if (wanted === undefined && all.length > 1) {
    const message = `the project has ${all.length} levels, and the first is used`;
    warnings.push({ ...project.origin, message, fix: `Choose one with "level: ${all[0].fullName}".` });
  }
  const level = wanted === undefined ? all[0].level : find(all, wanted, project);
  const link = level.text("externalRelPath");
  if (level.has("layerInstances") || link === "") return level;
  const path = linkedPath(files, level.origin, link);
  return parseJson(readLinked(files, level.origin, path), path);
}

function find(all: readonly Listed[], wanted: string, project: Node): Node {
  const isWanted = (name: string) => name.toLowerCase() === wanted.toLowerCase();
  const found = all.filter(({ level, name, fullName }) => [name, fullName, level.text("iid")].some(isWanted));
  if (found.length === 1) return found[0].level;
  const names = (found.length > 0 ? found : all).map(({ fullName }) => fullName);
  if (found.length > 0)
    refuse(
      project.origin,
      `several worlds have a level ${quote(wanted)}`,
      `Choose from ${names.join(", ")}.`,
    );
  return refuse(project.origin, `the project has no level ${quote(wanted)}`, suggest(wanted, names));
}
