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
export interface Plan {
  readonly sets: readonly RequirementSet[];
  /** Such as `--all-extras`. */
  readonly flags: readonly string[];
  /** Requirements that no set holds. */
  readonly packages: readonly string[];
  readonly evidence: readonly Evidence[];
}

export const USUAL: Plan = { sets: [], flags: [], packages: [], evidence: [] };

export interface Installer {
  /** The kinds of set that it can be asked for. */
  readonly kinds: readonly SetKind[];
  /** Flags that are kept when CI installs with them. */
  readonly keptFlags: readonly string[];
  readonly build: readonly string[] | null;
  neededFlags?(repo: Repo, own: Manifests): string[];
  defaults(own: Manifests): RequirementSet[];
  /** The command lines, in order; none when there is nothing to install. */
  install(own: Manifests, plan: Plan): string[][];
  run(own: Manifests, plan: Plan, argv: readonly string[]): string[];
}

const BASE_FILES = words(`requirements.txt Requirements.txt requirement.txt requirements/base.txt
  requirements/common.txt requirements/requirements.txt requirements/main.txt requirements/default.txt
  requirements/prod.txt requirements/production.txt requirements-base.txt requirements.in`);

function namesOf({ sets }: Plan, kind: SetKind): string[] {
  return unique(sets.filter((set) => set.kind === kind).map(({ name }) => name));
}

function flagged(flag: string, values: readonly string[]): string[] {
  return values.flatMap((value) => [flag, value]);
}

function withPackages(install: string[], run: readonly string[], { packages }: Plan): string[][] {
  return packages.length > 0 ? [install, [...run, "pip", "install", ...packages]] : [install];
}

function uvFlags(plan: Plan): string[] {
  return [...plan.flags, ...flagged("--extra", namesOf(plan, "extra")), ...flagged("--group", namesOf(plan, "group"))];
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

function pipInstall(own: Manifests, plan: Plan): string[][] {
  const brought = own.sets.closure(plan.sets);
  const names = new Set(brought.flatMap(({ requirements }) => requirements).map(({ name }) => name));
  // A file with hashes is compiled: it repeats the requirements of its source instead of including it.
  const isRepeated = ({ kind, includes, requirements }: RequirementSet): boolean =>
    kind === "file" && includes.length === 0 && plan.sets.some((set) => set.isHashed) &&
    requirements.every(({ name }) => names.has(name));
  const sets = [...pipDefaults(own).filter((set) => !brought.includes(set) && !isRepeated(set)), ...plan.sets];
  const files = sets.filter(({ kind }) => kind === "file");
  const extras = namesOf(plan, "extra");
  const isInFiles = own.sets.closure(files).some(({ includes }) => includes.includes("main:"));
  const isPackage = own.packagedBy !== null || (files.length === 0 && own.pyproject?.has("project")) ||
    sets.some(({ kind }) => kind === "main");
  const listed = (isHashed: boolean): string[] =>
    flagged(
      "-r",
      files.filter((set) => Boolean(set.isHashed) === isHashed).map(({ name }) => pathArg(own.folder, name)),
    );
  const unhashed = [
    ...(extras.length > 0 ? ["-e", `.[${extras.join(",")}]`] : isPackage && !isInFiles ? ["-e", "."] : []),
    ...listed(false),
    ...flagged("--group", namesOf(plan, "group")),
    ...plan.packages,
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

function condaInstall(own: Manifests, plan: Plan): string[][] {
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
  return withPackages(create, condaRun(own), { ...plan, packages: [...itself, ...plan.packages] });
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
    build: ["uv", "build"],
    neededFlags: (_, { pyproject }) => pyproject?.has("tool", "uv", "workspace") ? ["--all-packages"] : [],
    defaults: uvDefaults,
    install: (_, plan) => [["uv", "sync", ...uvFlags(plan)]],
    run: (_, plan, argv) => ["uv", "run", ...uvFlags(plan), ...flagged("--with", plan.packages), ...argv],
  },
  poetry: {
    kinds: ["group", "extra"],
    keptFlags: ["--all-extras", "--all-groups"],
    build: ["poetry", "build"],
    neededFlags: poetryFlags,
    defaults: ({ sets, pyproject }) =>
      sets.ofKind("main", "group").filter(({ name }) =>
        pyproject?.get("tool", "poetry", "group", name, "optional") !== true
      ),
    install(_, plan) {
      const sets = [...flagged("--with", namesOf(plan, "group")), ...flagged("--extras", namesOf(plan, "extra"))];
      return withPackages(["poetry", "install", ...sets, ...plan.flags], ["poetry", "run"], plan);
    },
    run: (_own, _plan, argv) => ["poetry", "run", ...argv],
  },
  pdm: {
    kinds: ["extra"],
    keptFlags: [],
    build: ["pdm", "build"],
    defaults: ({ sets }) => sets.ofKind("main", "group"),
    install: (_, plan) => [
      ["pdm", "install", ...flagged("-G", namesOf(plan, "extra"))],
      // PDM's environments have no pip.
      ...(plan.packages.length > 0 ? [["pdm", "run", "python", "-m", "ensurepip"]] : []),
      ...(plan.packages.length > 0 ? [["pdm", "run", "python", "-m", "pip", "install", ...plan.packages]] : []),
    ],
    run: (_own, _plan, argv) => ["pdm", "run", ...argv],
  },
  pipenv: {
    kinds: [],
    keptFlags: [],
    build: null,
    defaults: ({ sets }) => sets.ofKind("pipfile"),
    install: (_, plan) => withPackages(["pipenv", "install", "--dev"], ["pipenv", "run"], plan),
    run: (_own, _plan, argv) => ["pipenv", "run", ...argv],
  },
  hatch: {
    kinds: ["hatch"],
    keptFlags: [],
    build: ["hatch", "build"],
    defaults: ({ sets }) => sets.ofKind("main", "hatch").filter(({ name }) => name === "" || name === "default"),
    install: (_, plan) => [["hatch", "env", "create", ...namesOf(plan, "hatch").slice(0, 1)]],
    run(_, plan, [program, ...args]) {
      const [environment] = namesOf(plan, "hatch");
      // Hatch's built-in test environment brings pytest.
      const isBuiltIn = program === "pytest" && (environment === "hatch-test" || plan.packages.length > 0);
      return isBuiltIn
        ? ["hatch", "test", ...args]
        : ["hatch", "run", inHatchEnvironment(environment, program), ...args];
    },
  },
  conda: {
    kinds: [],
    keptFlags: [],
    build: null,
    defaults: ({ sets }) => sets.ofKind("conda"),
    install: condaInstall,
    run: (own, _, argv) => [...condaRun(own), ...argv],
  },
  pip: {
    kinds: ["extra", "file", "group"],
    keptFlags: [],
    build: null,
    defaults: pipDefaults,
    install: pipInstall,
    run: (_own, _plan, argv) => [...argv],
  },
  "uv-pip": {
    kinds: ["extra", "file", "group"],
    keptFlags: [],
    build: ["uv", "build"],
    defaults: pipDefaults,
    install: (
      own,
      plan,
    ) => [["uv", "venv", "--allow-existing"], ...pipInstall(own, plan).map((argv) => ["uv", ...argv])],
    run: (_own, _plan, argv) => ["uv", "run", ...argv],
  },
};
