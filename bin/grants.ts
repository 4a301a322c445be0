// Fills the placeholders of a script's declared permissions in from one command line.
import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import process from "node:process";
import { parseArgs } from "../detectors/libs/npm/args.ts";
import { AGENTS } from "../scripts/_lib/hooks/agents.ts";
import { type Grant, requiredGrants, type ScriptName, SCRIPTS } from "../scripts/_lib/scripts.ts";
import { hookFilesOf, projectOf } from "../scripts/_lib/vendor/set-ups.ts";
import { gitFoldersOf, gitRootOf, landingOf, pathsToReplace, spellingFrom, spellingsOf } from "./places.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** The flags that take a value, which would otherwise be mistaken for DIR. A test compares them with each --help. */
export const VALUED_FLAGS: Readonly<Record<ScriptName, readonly string[]>> = {
  "stack-detect": ["file", "agent", "for", "name", "hook"],
  "what-to-run": ["base"],
  "primary-stack": [],
  "maintainer-fingerprint": ["state-dir"],
  "gavel-detect": [],
  "check-profile-freshness": ["baseline"],
  "assess-stack": ["choice", "mode", "category", "rationale"],
  "command-guard": ["hook"],
  "vendor": ["skill", "hooks", "plugin"],
};

interface Run {
  /** DIR, or vendor's DEST. */
  readonly folder: string;
  readonly hasOperand: boolean;
  readonly env: Environment;
  has(flag: string): boolean;
  value(flag: string): string | undefined;
  values(flag: string): string[];
}

function present(path: string | null | undefined): string[] {
  return path ? [path] : [];
}

function stateFolderOf({ env, value }: Run): string {
  return value("state-dir") || join(env.AIMAESTRO_AGENT_DIR || env.CLAUDE_PROJECT_DIR || ".", ".aimaestro/state");
}

function hookProjectOf({ folder }: Run): string {
  return projectOf(resolve(folder), process.cwd());
}

function replacing(folder: string, name: string): string[] {
  return present(landingOf(folder, name)).flatMap(pathsToReplace);
}

/** The files that hold hooks. A removal also gets their folders, which go if nothing else is in them. */
function hookPlacesOf(run: Run): string[] {
  const project = hookProjectOf(run);
  const files = hookFilesOf(run.has("hooks") ? run.values("hooks") : AGENTS);
  if (!run.has("remove")) return files.flatMap((file) => replacing(project, file));
  return files.filter((file) => existsSync(join(project, file)))
    .flatMap((file) => [...replacing(project, file), ...present(landingOf(project, dirname(file)))]);
}

const PLACEHOLDERS: Readonly<Record<string, (run: Run) => string[]>> = {
  DIR: ({ folder, env }) => [...spellingsOf(folder), ...present(env.PWD && spellingFrom(env.PWD, folder))],
  DEST: ({ folder, hasOperand }) => hasOperand ? spellingsOf(folder) : [],
  PLUGIN_DIR: ({ value }) => present(value("plugin")).flatMap(spellingsOf),
  STATE_DIR: (run) => spellingsOf(stateFolderOf(run)),
  BASELINE: ({ value }) => present(value("baseline")).flatMap(spellingsOf),
  GIT_ROOT: ({ folder }) => present(gitRootOf(folder)),
  GIT_DIR: ({ folder }) => present(gitRootOf(folder)).flatMap(gitFoldersOf).flatMap(spellingsOf),
  PATH_FOLDERS: ({ env }) =>
    (env.PATH ?? "").split(delimiter).filter((path) => isAbsolute(path) && !path.includes(",")),
  PROJECT: (run) => spellingsOf(hookProjectOf(run)),
  SETTINGS_DIR: hookPlacesOf,
};

function resolveTarget(target: string, { targets }: Grant, run: Run): string[] {
  if (!target.startsWith("DIR/")) return PLACEHOLDERS[target]?.(run) ?? [target];
  const name = target.slice("DIR/".length);
  // A file is declared with its temporary twin, which follows it through links and --file.
  if (name.endsWith(".tmp")) return [];
  const isFile = targets.includes(`${target}.tmp`);
  return isFile ? replacing(run.folder, run.value("file") ?? name) : present(landingOf(run.folder, name));
}

/** The grants for one run, optional ones included, with real paths for targets. */
export function grantsFor(name: ScriptName, args: readonly string[], env: Environment): Grant[] {
  const { positionals, flags } = parseArgs(args, VALUED_FLAGS[name]);
  const given = flags.map((flag) => flag.name);
  if (["help", "h", "version"].some((flag) => given.includes(flag))) return [];
  const grants = [...requiredGrants(name, given), ...SCRIPTS[name].grants.filter((grant) => grant.optionalFor)];
  const readsTargetRepo = grants.some(({ targets }) => targets.includes("TARGET_REPO"));
  const run: Run = {
    folder: (!SCRIPTS[name].inCurrentFolder && positionals[0]) || (readsTargetRepo && env.TARGET_REPO) || ".",
    hasOperand: positionals.length > 0,
    env,
    has: (wanted) => given.includes(wanted),
    values: (wanted) => flags.flatMap((flag) => flag.name === wanted ? flag.value ?? [] : []),
    value: (wanted) => flags.find((flag) => flag.name === wanted)?.value,
  };
  return grants.map((grant) => ({
    ...grant,
    targets: grant.targets.flatMap((target) => resolveTarget(target, grant, run)),
  }));
}
