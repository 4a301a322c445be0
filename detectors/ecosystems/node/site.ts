// A package with its manager: everything needed to spell a command for it.
import type { Workbench } from "../../commands/workbench.ts";
import { type Command, command } from "../../core/command.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { TaskBook } from "../../tasks/book.ts";
import type { Context, Project } from "../ecosystem.ts";
import type { Dialect } from "./dialects.ts";
import type { ChosenManager } from "./manager.ts";
import { ownDependency, type Package } from "./package.ts";
import { RUSH_STARTER } from "./rush.ts";
import type { YamlReader } from "./workspaces.ts";

export interface Site {
  readonly context: Context;
  readonly repo: Repo;
  readonly pkg: Package;
  readonly project: Project;
  readonly manager: ChosenManager;
  readonly readYaml: YamlReader;
  bookOf(pkg: Package): TaskBook;
  /** Null for a package that is no project of the scanned folder. */
  projectOf(pkg: Package): Project | null;
}

/** The package behind a binary, where their names differ. */
const PACKAGE_OF_BINARY = new Map([
  ["tsc", "typescript"],
  ["ng", "@angular/cli"],
  ["biome", "@biomejs/biome"],
  ["playwright", "@playwright/test"],
  ["craco", "@craco/craco"],
  ["wdio", "@wdio/cli"],
  ["cucumber-js", "@cucumber/cucumber"],
  ["graphql-codegen", "@graphql-codegen/cli"],
  ["vp", "vite-plus"],
  ["moon", "@moonrepo/cli"],
  ["flow", "flow-bin"],
  ["vue-cli-service", "@vue/cli-service"],
]);
const ON_MACHINE = ["npm", "pnpm", "yarn", "bun", "deno"];

/** The words that start a program the way a script of `pkg` would find it. */
export function wordsToStart(repo: Repo, dialect: Dialect, pkg: Package, program: string): string[] {
  const { exec, execUnshadowed, execFromRoot, node } = dialect;
  if (program === "rush") {
    return repo.has(child((pkg.root ?? pkg).path, RUSH_STARTER)) ? ["node", RUSH_STARTER] : [program];
  }
  if (program === "node") return [...node ?? [program]];
  if (ON_MACHINE.includes(program)) return [program];
  const provider = PACKAGE_OF_BINARY.get(program) ?? program;
  const isRootOnly = pkg.root && !ownDependency(pkg, provider) && ownDependency(pkg.root, provider);
  return [...(isRootOnly && execFromRoot) || (pkg.scripts.has(program) && execUnshadowed) || exec, program];
}

export function runBinary({ repo, manager, pkg }: Site, [program, ...args]: readonly string[]): Command {
  return command(pkg.path, [...wordsToStart(repo, manager.dialect, pkg, program), ...args]);
}

export function workbenchOfPackage({ context, projectOf }: Site, pkg: Package): Workbench | null {
  const project = projectOf(pkg);
  return project && context.workbenchOf(project);
}
