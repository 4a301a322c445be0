// All that the plan asks about commands. It knows no tool itself.
import { type Command, printCommand } from "../core/command.ts";
import { pathArg, withArgs } from "../core/command.ts";
import { oncePerKey } from "../core/memo.ts";
import { basename, dirname, extension, join, relative } from "../core/paths.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import type { Analysis } from "../projects/analysis.ts";
import { ownersOf } from "../projects/owners.ts";
import { toolchainOf, withoutSecrets } from "../stack/toolchain.ts";

/** In the order to run them. */
export type StepKind = "install" | "codegen" | "format" | "lint" | "typecheck" | "test";

export interface Job {
  readonly project: Project;
  /** As typed in the folder that was asked. */
  readonly line: string;
  /** The files that it was narrowed to. */
  readonly files: readonly string[];
  readonly tool?: string;
}

export interface Jobs {
  ownersOf(file: string): readonly Project[];
  /** The root of a project's workspace, else the project. */
  workspaceOf(project: Project): Project;
  configuredBy(file: string): { kind: StepKind; project: Project }[];
  whole(project: Project, kind: StepKind): Job | null;
  /** The fewest commands for some files. A file that no tool takes is in none of them. */
  forFiles(project: Project, kind: StepKind, files: readonly string[]): Job[];
  takesFiles(project: Project, kind: StepKind): boolean;
  /** The whole suite that a narrowed test command is part of. */
  suiteOf(job: Job): Job | null;
  unnarrowableSuite(project: Project): Job | null;
}

export async function openJobs(analysis: Analysis, here: string): Promise<Jobs> {
  const context = await analysis.context();
  const { projects } = context;
  const jobOf = (project: Project, steps: Command | null | undefined, files: readonly string[] = []): Job | null =>
    steps
      ? { project, files, line: printCommand(steps.map((step) => ({ ...step, cwd: relative(here, step.cwd) }))) }
      : null;
  const whole: Jobs["whole"] = (project, kind) =>
    kind === "codegen" || kind === "format" ? null : jobOf(project, toolchainOf(context, project)[kind]?.value);
  const ownersByKey = oncePerKey((file) => ownersOf(projects, file));
  const owners = (file: string): Project[] => ownersByKey(join(dirname(file), `x${extension(file)}`));
  const oneTest = (project: Project, file: string): Command | null => {
    if (project.unit.testFile) return project.unit.testFile(file, context, project);
    const steps = toolchainOf(context, project).testOne?.value;
    return steps ? withArgs(steps, pathArg(steps[steps.length - 1].cwd, file)) : null;
  };
  return {
    ownersOf: owners,
    workspaceOf: (project) =>
      projects.find(({ path, ecosystem }) => path === project.unit.workspace && ecosystem === project.ecosystem) ??
        project,
    configuredBy: (file) =>
      projects.filter(({ unit, path }) =>
        unit.manifests.includes(file) || (path === dirname(file) && /[.-]lock\b/.test(basename(file)))
      )
        .map((project) => ({ kind: "install", project })),
    whole,
    forFiles: (project, kind, files) =>
      kind !== "test" ? [] : files.flatMap((file) => {
        const steps = oneTest(project, file);
        return jobOf(project, steps && withoutSecrets(context, project, steps), [file]) ?? [];
      }),
    takesFiles: () => false,
    suiteOf: ({ project }) => whole(project, "test"),
    unnarrowableSuite: (project) => toolchainOf(context, project).testOne ? null : whole(project, "test"),
  };
}
