// The projects that an sbt build declares, and the one that a file belongs to.
import { maxBy } from "../../../../core/lists.ts";
import { isWithin, join, relative } from "../../../../core/paths.ts";
import { findAll, type Script } from "../scripts.ts";

export interface SbtProject {
  readonly id: string;
  readonly folder: string;
  /** A cross project is one project for each platform; a matrix, one for each platform and Scala version. */
  readonly shape: "plain" | "cross" | "matrix";
  /** Its definition, up to the next one. */
  readonly text: string;
}

/** `val core = project`: the name, plain or in backticks, and what makes the project. */
const DEFINITION =
  /\bval {1,40}(?:(\w{1,80})|`([\w.-]{1,80})`)(?: ?: ?[\w.]{1,60})? {0,40}=\s{0,80}\(?(?:sbtcrossproject\.)?(project(?:Matrix)?|[cC]rossProject|Project)\b(?!\w)/g;
const NEXT_DEFINITION = /\n {0,2}(?:lazy val|val|def|addCommandAlias)\b/;
const LONGEST_DEFINITION = 20_000;
const SHAPES = new Map<string, SbtProject["shape"]>([["projectMatrix", "matrix"], ["crossProject", "cross"], [
  "CrossProject",
  "cross",
]]);
const PLATFORM_SUFFIXES = new Map([["js", "JS"], ["native", "Native"]]);

export function projectsIn(root: string, scripts: readonly Script[]): SbtProject[] {
  return findAll(scripts, DEFINITION).map(({ match: { 1: plain, 2: quoted, 3: maker, index }, script }) => {
    const [text] = script.text.slice(index, index + LONGEST_DEFINITION).split(NEXT_DEFINITION, 1);
    const id = /(?:Project\(\s{0,80}(?:id ?= ?)?|\.withId\()"([\w.-]{1,80})"/.exec(text)?.[1] ?? plain ?? quoted;
    const folder = /(?:\bin\(? ?|base ?= ?|Project\([^()]{1,100})file\("([^"\n]{1,200})"\)/.exec(text)?.[1] ?? id;
    return { id, folder: join(root, folder), shape: SHAPES.get(maker) ?? "plain", text };
  });
}

/** The id of the project that compiles a file; null where only sbt can tell. Shared sources are run on the JVM. */
export function projectIdOf(projects: readonly SbtProject[], file: string): string | null {
  const owner = maxBy(projects.filter(({ folder }) => isWithin(folder, file)), ({ folder }) => folder.length);
  if (!owner || owner.shape === "matrix") return null;
  const [first] = relative(owner.folder, file).split("/");
  if (owner.shape === "plain") return first === "src" ? owner.id : null;
  const platform = PLATFORM_SUFFIXES.get(first.split("-")[0]);
  if (platform && !first.includes("jvm")) return owner.id + platform;
  return owner.text.includes("withoutSuffixFor(JVMPlatform)") ? owner.id : `${owner.id}JVM`;
}
