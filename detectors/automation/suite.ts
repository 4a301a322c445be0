// The extent of a suite: its projects, its files and their language.
import type { Framework, Signals } from "../catalog/automation.ts";
import { type Fact, fact } from "../core/facts.ts";
import { firstOf, groupBy, maxBy } from "../core/lists.ts";
import { basename } from "../core/paths.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import type { Sighting } from "./frameworks.ts";
import { languageOf, type SourceFile } from "./sources.ts";
import type { Survey } from "./survey.ts";

export interface Suite<Tool extends Signals = Signals> extends Sighting<Tool> {
  /** Its project and those that are built on it. Null stands for files outside every project. */
  readonly scope: ReadonlySet<Project | null>;
  /** The sources in that scope that were read. */
  readonly files: readonly SourceFile[];
}

function dependsOn({ unit }: Project, other: Project): boolean {
  const names = [other.unit.name, basename(other.path)];
  return unit.dependencies.some(({ name, internal }) =>
    internal && (names.includes(name) || names.includes(name.slice(name.lastIndexOf(":") + 1)))
  );
}

/** `rivals` are other frameworks, whose files are left out. */
export function suiteOf<Tool extends Signals>(
  survey: Survey,
  sighting: Sighting<Tool>,
  rivals: readonly Sighting<Framework>[] = [],
): Suite<Tool> {
  const { tool: { ecosystem }, project, uses } = sighting;
  const dependents = project ? survey.projectsOf(ecosystem).filter((other) => dependsOn(other, project)) : [];
  const scope = new Set([project, ...dependents]);
  const own = new Set(uses.map(({ file }) => file));
  const foreign = new Set(rivals.flatMap((rival) => rival.uses.map(({ file }) => file)));
  const files = survey.sampleOf(ecosystem).files.filter((file) =>
    scope.has(survey.layout.ownerOf(ecosystem, file.path)) && (own.has(file) || !foreign.has(file))
  );
  return { ...sighting, scope, files };
}

/** The suite's files that use its tool. */
export function drivingFiles({ uses, files }: Suite): SourceFile[] {
  return uses.map(({ file }) => file).filter((file) => files.includes(file));
}

const LANGUAGE_OF_STACK: Readonly<Record<string, string>> = {
  typescript: "typescript",
  javascript: "javascript",
  python: "python",
  java: "java",
  kotlin: "kotlin",
  dotnet: "csharp",
};

/** The language of most files in the first group that has any; failing that, the configuration's or the project's. */
export function languageOfSuite(suite: Suite, groups: readonly (readonly SourceFile[])[]): Fact<string> | null {
  const { tool, mentions, project } = suite;
  const most = firstOf(groups, (files) => maxBy(groupBy(files, ({ language }) => language), ([, own]) => own.length));
  if (most) return fact(most[0], { file: most[1][0].path });
  const configured = firstOf(mentions, ({ by, evidence }) => {
    const language = by === "file" && languageOf(tool.ecosystem, evidence.file);
    return language ? fact(language, evidence) : null;
  });
  const isOtherDotnet = /\.(?:fs|vb)proj$/.test(project?.unit.manifests[0] ?? "");
  const language = project && !isOtherDotnet && LANGUAGE_OF_STACK[project.stack];
  return configured ?? (language ? fact(language, project.signals.slice(0, 1)) : null);
}
