// Which jobs a file sets up: the install for a manifest, the suite for a runner's configuration.
import { rowsForFile } from "../catalog/match.ts";
import type { Kind } from "../commands/kinds.ts";
import type { Tool } from "../commands/tool.ts";
import { firstOf } from "../core/lists.ts";
import { basename, dirname, extension, join } from "../core/paths.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import { isLockfileName } from "../facts/generated.ts";
import { isManifestName } from "../projects/find.ts";
import { toolchainOf } from "../stack/toolchain.ts";
import type { Jobs } from "./jobs.ts";
import { wordsIn } from "./names.ts";

export interface Setting {
  readonly project: Project;
  readonly kind: Kind;
}

const CONFIGURABLE: readonly Kind[] = ["install", "codegen", "format", "lint", "typecheck", "test", "e2e"];

/** Of several projects in one folder, a lockfile's is the one whose manifest or manager it is named after. */
function lockedProjects({ context }: Jobs, file: string): Project[] {
  const beside = context.projects.filter(({ path }) => path === dirname(file));
  const [word] = wordsIn(basename(file));
  const named = beside.filter((project) =>
    [...project.unit.manifests.map(basename), context.workbenchOf(project)?.manager?.value ?? ""]
      .some((name) => wordsIn(name)[0] === word)
  );
  return named.length > 0 ? named : beside;
}

function installedFrom(jobs: Jobs, file: string): readonly Project[] {
  const declared = jobs.projectsDeclaredIn(file);
  if (declared.length > 0) return declared;
  if (isLockfileName(basename(file))) return lockedProjects(jobs, file);
  // A deleted manifest takes a member out of its workspace.
  const isDeletedManifest = isManifestName(basename(file)) && !jobs.context.repo.has(file);
  return isDeletedManifest ? jobs.ownersOf(file).slice(0, 1) : [];
}

function kindsOf({ jobs, category, endToEnd }: Tool): Kind[] {
  if (category === "package-manager") return ["install"];
  if (category === "test-runner") return [endToEnd ? "e2e" : "test"];
  return CONFIGURABLE.filter((kind) => jobs?.[kind] && !jobs[kind].isMinor);
}

function configuredIn({ context }: Jobs, project: Project, file: string): Setting[] | null {
  const rows = context.workbenchOf(project)?.rows ?? [];
  const kinds = rows.length > 0 ? rowsForFile(rows, basename(file)).flatMap(kindsOf) : [];
  return kinds.length > 0 ? kinds.map((kind) => ({ project, kind })) : null;
}

function setsUpTests({ context }: Jobs, project: Project, file: string): boolean {
  const { configFiles = [], setupFiles } = toolchainOf(context, project);
  // These are as written: from the project's folder, perhaps behind a placeholder for it, or with no ending.
  const named = (setupFiles?.value ?? []).map((path) => join(project.path, path.replace(/^<\w+>\//, "")));
  return configFiles.includes(file) || named.some((path) => path === file || path + extension(file) === file);
}

/** With `mayRead` false, no project's configuration is read to see what else it names. */
export function settingsIn(jobs: Jobs, file: string, mayRead: boolean): Setting[] {
  const installs = installedFrom(jobs, file).map((project): Setting => ({ project, kind: "install" }));
  const owners = jobs.ownersOf(file);
  const byName = firstOf(owners, (project) => configuredIn(jobs, project, file));
  if (byName || installs.length > 0) return [...installs, ...byName ?? []];
  const [project] = owners;
  return mayRead && project && setsUpTests(jobs, project, file) ? [{ project, kind: "test" }] : [];
}
