// pip has no defaults of its own, so what to install is worked out from the files.
import { pathArg } from "../../core/command.ts";
import { firstOf } from "../../core/lists.ts";
import { child } from "../../core/paths.ts";
import { flagBeforeEach } from "../../formats/flags.ts";
import { namesOf, type Needs } from "./installer.ts";
import type { Manifests } from "./manifests.ts";
import type { RequirementSet } from "./requirements.ts";

/** Where a project's own requirements are kept, likeliest first. */
const BASE_FILES = [
  "requirements.txt",
  "Requirements.txt",
  "requirement.txt",
  "requirements/base.txt",
  "requirements/common.txt",
  "requirements/requirements.txt",
  "requirements/main.txt",
  "requirements/default.txt",
  "requirements/prod.txt",
  "requirements/production.txt",
  "requirements-base.txt",
  "requirements.in",
];

/** A package that lists its own dependencies needs no requirements.txt, which is then for deployment or docs. */
export function pipDefaults({ sets, folder, packagedBy, files }: Manifests): RequirementSet[] {
  const [main, listed] = [sets.ofKind("main"), sets.ofKind("file")];
  if (packagedBy && main.some(({ requirements, includes }) => requirements.length + includes.length > 0)) return main;
  const base = firstOf(BASE_FILES, (name) => listed.find((set) => set.name === child(folder, name))) ??
    (packagedBy ? null : listed.find(({ name }) => name === files[0]));
  return base ? [base] : main;
}

/** The sets that are asked for, after those of the defaults that they do not bring. */
function setsToInstall(own: Manifests, needs: Needs): RequirementSet[] {
  const brought = own.sets.closure(needs.sets);
  const names = new Set(brought.flatMap(({ requirements }) => requirements).map(({ name }) => name));
  // A file with hashes is compiled: it repeats the requirements of its source instead of including it.
  const hasCompiledFile = needs.sets.some((set) => set.isHashed);
  const isRepeated = ({ kind, includes, requirements }: RequirementSet): boolean =>
    hasCompiledFile && kind === "file" && includes.length === 0 && requirements.every(({ name }) => names.has(name));
  return [...pipDefaults(own).filter((set) => !brought.includes(set) && !isRepeated(set)), ...needs.sets];
}

/** The arguments that install the project itself, unless it is no package or a requirements file does that. */
function editableArgs(own: Manifests, sets: readonly RequirementSet[], extras: readonly string[]): string[] {
  if (extras.length > 0) return ["-e", `.[${extras.join(",")}]`];
  const files = sets.filter(({ kind }) => kind === "file");
  if (own.sets.closure(files).some(({ includes }) => includes.includes("main:"))) return [];
  // A Django application runs from its checkout, whatever packaging it has for releases.
  const runsInPlace = own.manage !== null && files.length > 0;
  const isPackaged = own.packagedBy !== null && !runsInPlace;
  const hasOnlyPyproject = files.length === 0 && own.pyproject?.has("project");
  return isPackaged || hasOnlyPyproject || sets.some(({ kind }) => kind === "main") ? ["-e", "."] : [];
}

/** Files with hashes get a call of their own, since pip then wants a hash for everything. */
export function pipInstall(own: Manifests, needs: Needs): string[][] {
  const sets = setsToInstall(own, needs);
  const files = sets.filter(({ kind }) => kind === "file");
  const fileArgs = (listed: readonly RequirementSet[]): string[] =>
    flagBeforeEach("-r", listed.map(({ name }) => pathArg(own.folder, name)));
  const hashed = fileArgs(files.filter(({ isHashed }) => isHashed));
  const unhashed = [
    ...editableArgs(own, sets, namesOf(needs, "extra")),
    ...fileArgs(files.filter(({ isHashed }) => !isHashed)),
    ...flagBeforeEach("--group", namesOf(needs, "group")),
    ...needs.packages,
  ];
  return [hashed, unhashed].filter((args) => args.length > 0).map((args) => ["pip", "install", ...args]);
}
