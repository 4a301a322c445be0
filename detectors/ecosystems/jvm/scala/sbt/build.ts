// How sbt's commands must be typed in one build.
import type { Plan } from "../../../../commands/plan.ts";
import type { Tool } from "../../../../commands/tool.ts";
import type { Workbench } from "../../../../commands/workbench.ts";
import { unique } from "../../../../core/lists.ts";
import { once } from "../../../../core/memo.ts";
import { child, isWithin } from "../../../../core/paths.ts";
import type { Context, Project } from "../../../ecosystem.ts";
import type { ScalaBuild } from "../describe.ts";
import type { Script } from "../scripts.ts";
import { projectIdOf, projectsIn } from "./projects.ts";

const MOST_NAMED_PROJECTS = 8;

/** sbt splits a command at spaces, as a shell does. */
function sbtWord(word: string): string {
  return /[\s;"]|<name>/.test(word) ? JSON.stringify(word) : word;
}

export function sbtBuild(context: Context, project: Project, scripts: readonly Script[]): ScalaBuild {
  const { path, sources: { testFiles } } = project;
  const mentions = (pattern: RegExp): boolean => scripts.some(({ text }) => pattern.test(text));
  const projects = once(() => projectsIn(path, scripts));
  const idOf = (file: string): string | null =>
    isWithin(child(path, "src"), file) ? null : projectIdOf(projects(), file);

  /** What a task is prefixed with to reach the tests: "" where the root project does that. */
  const scopes = once((): string[] => {
    // sbt-typelevel's root also runs the tests under Node and natively.
    if (mentions(/\btlCrossRootProject\b/)) return ["rootJVM/"];
    const root = projects().find(({ folder }) => folder === path);
    if (!root || mentions(/[aA]ggregate\b/)) return [""];
    const own = unique(testFiles.map(idOf)).sort().map((id) => id === null ? "" : `${id}/`);
    return own.length > 0 ? own.slice(0, MOST_NAMED_PROJECTS) : [""];
  });

  /** From version 2 on, `test` skips what has passed before. */
  function testTask(): string {
    const settings = context.repo.text(child(path, "project/build.properties")) ?? "";
    return Number(/^[ \t]*sbt\.version\s*[=:]\s*(\d+)/m.exec(settings)?.[1]) >= 2 ? "testFull" : "test";
  }

  /** sbt is slow to start, so one call runs every linter. */
  function lintCommands({ tool: first }: Plan): string[] {
    const present = (context.workbenchOf(project) as Workbench).tools();
    const linters = present.filter(({ tool: { jobs }, isConfigured }) =>
      jobs?.lint?.call[0] === "sbt" && (isConfigured || !jobs.lint.unasked)
    );
    // Most of Scalafix's rules fail without the compiler's SemanticDB.
    const isReady = ({ id }: Tool): boolean => id !== "scalafix" || mentions(/semanticdbEnabled|typelevel-scalafix/);
    return unique([...linters.map(({ tool }) => tool).filter(isReady), first])
      .flatMap(({ jobs }) => jobs?.lint?.call.slice(1) ?? []);
  }

  return {
    name: "sbt",
    program: "sbt",
    wrappers: ["sbt"],
    wordsFor(plan) {
      const { kind, job, tool } = plan;
      if (kind === "lint") return lintCommands(plan);
      if (kind === "dev") {
        const application = projects().find(({ text }) => /\bPlay(?:Scala|Java)\b/.test(text));
        if (!application) return null;
        return [application.folder === path ? "run" : `${application.id}/run`];
      }
      if (kind === "typecheck" && mentions(/\bscalaf(?:mt|ix)OnCompile {0,40}:= {0,40}(?!false)\S/)) return null;
      if (tool.id !== "sbt") return job.call.slice(1);
      return scopes().map((scope) => scope + (kind === "test" ? testTask() : job.call[1]));
    },
    testOnly({ classes, frameworkArgs }, file) {
      const id = file && idOf(file);
      const args = [...classes, ...frameworkArgs.length > 0 ? ["--", ...frameworkArgs.map(sbtWord)] : []].join(" ");
      return [`${id ? `${id}/` : scopes()[0]}testOnly ${args}`];
    },
    groupOf: (file) => idOf(file) ?? "",
  };
}
