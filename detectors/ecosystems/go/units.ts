import { unique } from "../../core/lists.ts";
import type { RuntimeNeed } from "../../core/manifest.ts";
import { once } from "../../core/memo.ts";
import { dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Unit } from "../ecosystem.ts";
import { GORM_1, gormDialects, sqlcEngines, sqlcMigrationFolders } from "./databases.ts";
import { dependenciesOf, readImports, selectedVersion } from "./dependencies.ts";
import { describe } from "./describe.ts";
import { withVerb } from "./manifest.ts";
import { type Module, readModules } from "./module.ts";

/** How many source files may be opened for their imports, shared among all modules. */
const IMPORT_SCAN_FILES = 60;

function runtimesOf({ isModule, directives, workspace }: Module): RuntimeNeed[] {
  const own = isModule ? directives : workspace?.directives ?? [];
  // `go` is the oldest release that works; `toolchain` is the one that the project is developed with.
  const toolchain = /^go(\d[\w.]*)/.exec(withVerb(own, "toolchain")[0]?.args[0] ?? "")?.[1];
  return withVerb(own, "go")
    .map(({ args, evidence }) => ({ runtime: "go", range: `>=${args[0]}`, pin: toolchain ?? args[0], evidence }));
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const modules = readModules(repo, unique(manifests.map(dirname)));
  const localNames = new Set(modules.map(({ name }) => name));
  const byFolder = new Map(modules.map((module) => [module.path, module]));
  return modules.map((module): Unit => {
    const { path, directives } = module;
    const imports = once(() => readImports(repo, path, Math.ceil(IMPORT_SCAN_FILES / modules.length)));
    const dependencies = dependenciesOf(directives, (name) => localNames.has(name), imports);
    return {
      path,
      name: module.name,
      manifests: module.manifests,
      dependencies,
      workspace: module.isListed && module.workspace?.path !== path ? module.workspace?.path : null,
      runtimes: runtimesOf(module),
      technologies: () => [
        ...sqlcEngines(repo, path),
        ...dependencies.some(({ name }) => name === GORM_1) ? gormDialects(imports()) : [],
      ],
      migrationFolders: () => sqlcMigrationFolders(repo, path),
      lockedVersion: (name) => selectedVersion(directives, name),
      describe: (context, project) => describe({ repo, context, project, module, modules: byFolder }),
    };
  });
}
