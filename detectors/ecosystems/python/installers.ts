// How each manager installs a project and runs a program in its environment.
import { pathArg } from "../../core/command.ts";
import type { Evidence } from "../../core/facts.ts";
import { firstOf, unique, words } from "../../core/lists.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { ManagerId } from "./manager.ts";
import type { Manifests } from "./manifests.ts";
import type { RequirementSet, SetKind } from "./requirements.ts";

/** What to install beyond a manager's defaults. */
export interface Needs {
  readonly sets: readonly RequirementSet[];
  /** Such as `--all-extras`. */
  readonly flags: readonly string[];
  /** Requirements that no set holds. */
  readonly packages: readonly string[];
  readonly evidence: readonly Evidence[];
}

export const USUAL: Needs = { sets: [], flags: [], packages: [], evidence: [] };

export interface Installer {
  /** The kinds of set that it can be asked for. */
  readonly kinds: readonly SetKind[];
  /** Flags that are kept when CI installs with them. */
  readonly keptFlags?: readonly string[];
  /** It has a command that builds the package. */
  readonly buildsItself?: boolean;
  /** Runs a tool that the project does not declare. */
  readonly runsOnce?: readonly string[];
  neededFlags?(repo: Repo, own: Manifests): string[];
  defaults(own: Manifests): RequirementSet[];
  /** The command lines, in order; none when there is nothing to install. */
  install(own: Manifests, needs: Needs): string[][];
  run(own: Manifests, needs: Needs, argv: readonly string[]): string[];
}

const BASE_FILES = words(`requirements.txt Requirements.txt requirement.txt requirements/base.txt
  requirements/common.txt requirements/requirements.txt requirements/main.txt requirements/default.txt
  requirements/prod.txt requirements/production.txt requirements-base.txt requirements.in`);

function namesOf({ sets }: Needs, kind: SetKind): string[] {
  return unique(sets.filter((set) => set.kind === kind).map(({ name }) => name));
}

function flagged(flag: string, values: readonly string[]): string[] {
  return values.flatMap((value) => [flag, value]);
}

function withPackages(install: string[], run: readonly string[], { packages }: Needs): string[][] {
  return packages.length > 0 ? [install, [...run, "pip", "install", ...packages]] : [install];
}

function uvFlags(needs: Needs): string[] {
  return [
    ...needs.flags,
    ...flagged("--extra", namesOf(needs, "extra")),
    ...flagged("--group", namesOf(needs, "group")),
  ];
}

function uvDefaults({ sets, pyproject }: Manifests): RequirementSet[] {
  const path = ["tool", "uv", "default-groups"];
  const groups = pyproject?.has(...path) ? pyproject.strings(...path) : ["dev"];
  const isAll = pyproject?.string(...path) === "all";
  return sets.ofKind("main", "group").filter(({ kind, name }) => kind === "main" || isAll || groups.includes(name));
}

/** A package that lists its own dependencies needs no requirements.txt, which is then for deployment or docs. */
function pipDefaults({ sets, folder, packagedBy, files }: Manifests): RequirementSet[] {
  const [main, listed] = [sets.ofKind("main"), sets.ofKind("file")];
  if (packagedBy && main.some(({ requirements }) => requirements.length > 0)) return main;
  const base = firstOf(BASE_FILES, (name) => listed.find((set) => set.name === child(folder, name))) ??
    (packagedBy ? null : listed.find(({ name }) => name === files[0]));
  return base ? [base] : main;
}

function pipInstall(own: Manifests, needs: Needs): string[][] {
  const brought = own.sets.closure(needs.sets);
  const names = new Set(brought.flatMap(({ requirements }) => requirements).map(({ name }) => name));
  // A file with hashes is compiled: it repeats the requirements of its source instead of including it.
  const isRepeated = ({ kind, includes, requirements }: RequirementSet): boolean =>
    kind === "file" && includes.length === 0 && needs.sets.some((set) => set.isHashed) &&
    requirements.every(({ name }) => names.has(name));
  const sets = [...pipDefaults(own).filter((set) => !brought.includes(set) && !isRepeated(set)), ...needs.sets];
  const files = sets.filter(({ kind }) => kind === "file");
  const extras = namesOf(needs, "extra");
  const isInFiles = own.sets.closure(files).some(({ includes }) => includes.includes("main:"));
  // A Django site runs from its checkout, whatever packaging it has for releases.
  const isSite = own.manage !== null && files.length > 0;
  const isPackage = (own.packagedBy !== null && !isSite) || (files.length === 0 && own.pyproject?.has("project")) ||
    sets.some(({ kind }) => kind === "main");
  const listed = (isHashed: boolean): string[] =>
    flagged(
      "-r",
      files.filter((set) => Boolean(set.isHashed) === isHashed).map(({ name }) => pathArg(own.folder, name)),
    );
  const unhashed = [
    ...(extras.length > 0 ? ["-e", `.[${extras.join(",")}]`] : isPackage && !isInFiles ? ["-e", "."] : []),
    ...listed(false),
    ...flagged("--group", namesOf(needs, "group")),
    ...needs.packages,
  ];
  return [listed(true), unhashed].filter((args) => args.length > 0).map((args) => ["pip", "install", ...args]);
}

/** Poetry refuses to install a project whose package it cannot find. */
function poetryFlags(repo: Repo, { pyproject, folder, name }: Manifests): string[] {
  const module = (name ?? "").toLowerCase().replace(/[-.]/g, "_");
  const isFound = [module, `src/${module}`].map((path) => child(folder, path))
    .some((path) => repo.hasFolder(path) || repo.has(`${path}.py`));
  const isSettled = pyproject?.has("tool", "poetry", "packages") || pyproject?.has("tool", "poetry", "package-mode");
  return isFound || isSettled ? [] : ["--no-root"];
}

function condaRun({ conda }: Manifests): string[] {
  return ["conda", "run", ...(conda?.name ? ["-n", conda.name] : ["-p", "./.conda"])];
}

function condaInstall(own: Manifests, needs: Needs): string[][] {
  const { conda, packagedBy, folder } = own;
  if (!conda) return [];
  const create = [
    "conda",
    "env",
    "create",
    "-f",
    pathArg(folder, conda.file),
    ...(conda.name ? [] : ["-p", "./.conda"]),
  ];
  const itself = packagedBy && !conda.set.includes.includes("main:") ? ["-e", "."] : [];
  return withPackages(create, condaRun(own), { ...needs, packages: [...itself, ...needs.packages] });
}

/** `hatch run` takes `environment:program`. */
export function inHatchEnvironment(environment: string | undefined, program: string): string {
  return environment && environment !== "default" ? `${environment}:${program}` : program;
}

/** `uv-pip` is uv on a project that has only requirements files. */
export type InstallerId = ManagerId | "uv-pip";

export const INSTALLERS: Readonly<Record<InstallerId, Installer>> = {
  uv: {
    kinds: ["group", "extra"],
    keptFlags: ["--all-extras", "--all-groups"],
    buildsItself: true,
    runsOnce: ["uvx"],
    neededFlags: (_, { pyproject }) => pyproject?.has("tool", "uv", "workspace") ? ["--all-packages"] : [],
    defaults: uvDefaults,
    install: (_, needs) => [["uv", "sync", ...uvFlags(needs)]],
    run: (_, needs, argv) => ["uv", "run", ...uvFlags(needs), ...flagged("--with", needs.packages), ...argv],
  },
  poetry: {
    kinds: ["group", "extra"],
    keptFlags: ["--all-extras", "--all-groups"],
    buildsItself: true,
    neededFlags: poetryFlags,
    defaults: ({ sets, pyproject }) =>
      sets.ofKind("main", "group").filter(({ name }) =>
        pyproject?.get("tool", "poetry", "group", name, "optional") !== true
      ),
    install(_, needs) {
      const sets = [...flagged("--with", namesOf(needs, "group")), ...flagged("--extras", namesOf(needs, "extra"))];
      return withPackages(["poetry", "install", ...sets, ...needs.flags], ["poetry", "run"], needs);
    },
    run: (_own, _needs, argv) => ["poetry", "run", ...argv],
  },
  pdm: {
    kinds: ["extra"],
    buildsItself: true,
    defaults: ({ sets }) => sets.ofKind("main", "group"),
    install: (_, needs) => [
      ["pdm", "install", ...flagged("-G", namesOf(needs, "extra"))],
      // PDM's environments have no pip.
      ...(needs.packages.length > 0 ? [["pdm", "run", "python", "-m", "ensurepip"]] : []),
      ...(needs.packages.length > 0 ? [["pdm", "run", "python", "-m", "pip", "install", ...needs.packages]] : []),
    ],
    run: (_own, _needs, argv) => ["pdm", "run", ...argv],
  },
  pipenv: {
    kinds: [],
    defaults: ({ sets }) => sets.ofKind("pipfile"),
    install: (_, needs) => withPackages(["pipenv", "install", "--dev"], ["pipenv", "run"], needs),
    run: (_own, _needs, argv) => ["pipenv", "run", ...argv],
  },
  hatch: {
    kinds: ["hatch"],
    buildsItself: true,
    defaults: ({ sets }) => sets.ofKind("main", "hatch").filter(({ name }) => name === "" || name === "default"),
    install(_, needs) {
      // `hatch test` makes its own environment; creating that by name would build one for every Python.
      const named = namesOf(needs, "hatch").filter((name) => name !== "hatch-test");
      return [["hatch", "env", "create", ...named.slice(0, 1)]];
    },
    run(_, needs, [program, ...args]) {
      const [environment] = namesOf(needs, "hatch");
      // Hatch's built-in test environment brings pytest.
      const isBuiltIn = program === "pytest" && (environment === "hatch-test" || needs.packages.length > 0);
      return isBuiltIn
        ? ["hatch", "test", ...args]
        : ["hatch", "run", inHatchEnvironment(environment, program), ...args];
    },
  },
  rye: {
    kinds: ["extra"],
    buildsItself: true,
    defaults: ({ sets }) => sets.ofKind("main", "group"),
    install: (_, needs) => [["rye", "sync", ...flagged("--features", namesOf(needs, "extra"))]],
    run: (_own, _needs, argv) => ["rye", "run", ...argv],
  },
  pixi: {
    kinds: ["pixi"],
    runsOnce: ["pixi", "exec"],
    defaults: ({ sets }) => sets.ofKind("main", "pixi").filter(({ name }) => name === "" || name === "default"),
    install: (_, needs) => [["pixi", "install", ...flagged("-e", namesOf(needs, "pixi").slice(0, 1))]],
    run: (_, needs, argv) => ["pixi", "run", ...flagged("-e", namesOf(needs, "pixi").slice(0, 1)), ...argv],
  },
  pants: {
    kinds: [],
    buildsItself: true,
    defaults: () => [],
    install: () => [],
    run: (_own, _needs, argv) => [...argv],
  },
  conda: {
    kinds: [],
    defaults: ({ sets }) => sets.ofKind("conda"),
    install: condaInstall,
    run: (own, _, argv) => [...condaRun(own), ...argv],
  },
  pip: {
    kinds: ["extra", "file", "group"],
    defaults: pipDefaults,
    install: pipInstall,
    run: (_own, _needs, argv) => [...argv],
  },
  "uv-pip": {
    kinds: ["extra", "file", "group"],
    buildsItself: true,
    defaults: pipDefaults,
    install: (
      own,
      needs,
    ) => [["uv", "venv", "--allow-existing"], ...pipInstall(own, needs).map((argv) => ["uv", ...argv])],
    run: (_own, _needs, argv) => ["uv", "run", ...argv],
  },
};
