import { type Choice, choose, type Fact, fact } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import { firstOf, groupBy, maxBy, unique } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { child } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { SeenCall } from "../../core/usage.ts";
import { hasFlag, positionals } from "../../formats/flags.ts";
import { callsIn } from "../../tasks/calls.ts";
import type { Context } from "../ecosystem.ts";
import { type Dialect, DIALECTS, isManagerId, LOCKFILES, type ManagerId } from "./dialects.ts";
import { belongsToDeno, type Package } from "./package.ts";
import { PNPM_WORKSPACE } from "./workspaces.ts";

export interface ChosenManager {
  readonly choice: Choice<ManagerId>;
  readonly dialect: Dialect;
  readonly isCertain: boolean;
  readonly notes: readonly string[];
}

const MEMBER_FOLDER = /\/(?:packages|apps|libs)\/[^/]+$/;

const CONFIG_FILES: readonly (readonly [string, ManagerId])[] = [
  [PNPM_WORKSPACE, "pnpm"],
  [".yarnrc.yml", "yarn"],
  ["bunfig.toml", "bun"],
];

/** The manager that the manifest names, with the version where it gives one. */
export function declarationIn({ doc, scripts }: Package): (Fact<ManagerId> & { version: string }) | null {
  const engine = [
    "devEngines",
    "packageManager",
    ...(Array.isArray(doc.get("devEngines", "packageManager")) ? [0] : []),
  ];
  const [field, version = ""] = doc.string("packageManager")?.replace(/^\^/, "").split("@") ?? [];
  if (isManagerId(field)) return { ...fact(field, doc.cite("packageManager")), version };
  const named = doc.string(...engine, "name");
  if (isManagerId(named)) {
    return { ...fact(named, doc.cite(...engine, "name")), version: doc.string(...engine, "version") ?? "" };
  }
  const enforced = /\bonly-allow (\w+)/.exec(scripts.get("preinstall")?.text ?? "")?.[1];
  return isManagerId(enforced) ? { ...fact(enforced, doc.cite("scripts", "preinstall")), version: "" } : null;
}

export function lockfilesIn(repo: Repo, folder: string): Fact<ManagerId>[] {
  const found = LOCKFILES.filter(([name]) => repo.has(child(folder, name)))
    .map(([name, manager]) => fact(manager, { file: child(folder, name) }));
  const exportsYarnLock = found.some(({ value }) => value === "bun") &&
    /^(?:install\.lockfile\.|lockfile\.)?print *= *["']yarn/m.test(repo.text(child(folder, "bunfig.toml")) ?? "");
  return found.filter(({ value }) => value !== "yarn" || !exportsYarnLock);
}

/** Whether a call installs the project's own dependencies, rather than a tool or a named package. */
function isProjectInstall({ program, args }: SeenCall): boolean {
  const [verb, ...rest] = positionals(args, [
    "--network-timeout",
    "--cache",
    "--cache-folder",
    "--filter",
    "--prefix",
    "--cwd",
  ]);
  const isInstall = verb === undefined
    ? program === "yarn" && !hasFlag(args, "--version", "-v")
    : /^(?:install|i|ci)$/.test(verb);
  return isManagerId(program) && isInstall && rest.length === 0 && !hasFlag(args, "-g", "--global");
}

/** The manager that these calls use most, among the candidates; installs outweigh script runs. */
function mostUsed(calls: readonly SeenCall[], candidates: readonly ManagerId[]): Fact<ManagerId> | null {
  const own = calls.filter(({ program }) => candidates.some((id) => id === program));
  const installs = own.filter(isProjectInstall);
  const counted = installs.length > 0
    ? installs
    : own.filter(({ args }) => /^(?:run|test|start|dev|build|lint)$/.test(args[0]));
  const groups = [...groupBy(counted, ({ program }) => program).values()];
  const [first] = maxBy(groups, (group) => group.length) ?? [];
  return first ? fact(first.program as ManagerId, first.evidence) : null;
}

function byUse({ repo, usage }: Context, root: Package, candidates: readonly ManagerId[]): Choice<ManagerId> | null {
  const here = (calls: readonly SeenCall[]): SeenCall[] => calls.filter(({ cwd }) => cwd === root.path || cwd === null);
  const config = CONFIG_FILES.find(([name, id]) => candidates.includes(id) && repo.has(child(root.path, name)));
  const engines = candidates.filter((id) => id !== "deno" && /^[\d^~>=<]/.test(root.doc.string("engines", id) ?? ""));
  const steps: [string, () => Fact<ManagerId> | null][] = [
    ["CI runs it", () => mostUsed(here(usage.ciCalls()), candidates)],
    ["its configuration file is there", () => config ? fact(config[1], { file: child(root.path, config[0]) }) : null],
    ["`engines` names it", () => engines.length === 1 ? fact(engines[0], root.doc.cite("engines", engines[0])) : null],
    ["the guides use it", () => mostUsed(usage.docCalls(), candidates)],
    [
      "the scripts use it",
      () =>
        mostUsed(
          [...root.scripts.values()].flatMap(({ text, evidence }) => callsIn(text, ".", () => evidence)),
          candidates,
        ),
    ],
  ];
  return firstOf(steps, ([reason, find]) => {
    const found = find();
    return found && choose(found.value, reason, found.evidence);
  });
}

function isBerry(repo: Repo, root: Package): boolean {
  const declared = declarationIn(root);
  if (declared?.value === "yarn" && declared.version) return !/^\D*1(?:\.|$)/.test(declared.version);
  const head = repo.text(child(root.path, "yarn.lock"), LIMITS.lockfileBytes)?.slice(0, 1024) ?? "";
  if (head.includes("__metadata:") || head.includes("yarn lockfile v1")) return head.includes("__metadata:");
  const settings = repo.text(child(root.path, ".yarnrc.yml"));
  return settings !== null && !/yarn-1\./.test(settings);
}

function chooseId(context: Context, root: Package, lockfiles: readonly Fact<ManagerId>[]): Choice<ManagerId> {
  const { repo, declaredManager } = context;
  const manifest = { file: root.manifests[0] };
  // It speaks for the main project, not for an example or a site further down.
  const isMain = root.path === "." || !repo.hasFolder(root.path) || !repo.has("package.json");
  if (isMain && isManagerId(declaredManager?.value)) {
    return choose(declaredManager.value, "set by hand", declaredManager.evidence);
  }
  if (root.rush) return choose("rush", "a Rush workspace", manifest);
  const declared = declarationIn(root);
  if (declared) return choose(declared.value, "the manifest declares it", declared.evidence);
  if (root.deno && belongsToDeno(repo, root.path, root.doc)) {
    return choose("deno", "a Deno project", { file: root.deno.file });
  }
  if (repo.has(root.doc.file) && !root.doc.file.endsWith(".json")) {
    return choose("pnpm", "only pnpm reads it", manifest);
  }
  // A deno.lock beside another lockfile is left by running the odd script with Deno.
  const rivals = unique(lockfiles.map(({ value }) => value)).filter((id, _, all) => id !== "deno" || all.length === 1);
  if (rivals.length === 1) return choose(rivals[0], "its lockfile is the only one", lockfiles[0].evidence);
  const used = byUse(context, root, rivals.length > 0 ? rivals : ["npm", "pnpm", "yarn", "bun"]);
  if (used) return used;
  if (rivals.length > 0) return choose(rivals[0], "nothing else tells the lockfiles apart", lockfiles[0].evidence);
  return choose("npm", "there is no lockfile, and npm comes with Node", manifest);
}

const managersFor = oncePer((context: Context) =>
  oncePer((root: Package): ChosenManager => {
    const { repo, usage } = context;
    const lockfiles = lockfilesIn(repo, root.path);
    const chosen = chooseId(context, root, lockfiles);
    const others = lockfiles.filter(({ value }) => value !== chosen.value && value !== "deno");
    const lost = others.map(({ value, evidence }) => ({ value, reason: `only ${evidence[0].file} speaks for it` }));
    const isDeclared = root.rush !== null ||
      chosen.value === (declarationIn(root)?.value ?? context.declaredManager?.value);
    const ciDisagrees = usage.ciCalls().some((call) =>
      call.cwd === root.path && isProjectInstall(call) && call.program !== chosen.value
    );
    const unused = others.map(({ evidence }) => evidence[0].file).join(" and ");
    return {
      choice: { ...chosen, lost },
      dialect: DIALECTS[chosen.value === "yarn" && isBerry(repo, root) ? "berry" : chosen.value],
      isCertain: (isDeclared || (lockfiles.length > 0 && others.length === 0)) && !ciDisagrees &&
        chosen.value !== "deno",
      notes: unused ? [`rival lockfile ${unused} was passed over for ${chosen.value}: ${chosen.reason}`] : [],
    };
  })
);

/** The manager of a package, which is its workspace's. Null when it needs a workspace that is out of sight. */
export function managerOf(context: Context, pkg: Package): ChosenManager | null {
  const chosen = managersFor(context)(pkg.root ?? pkg);
  const { repo } = context;
  const isFallback = chosen.choice.value === "npm" && !chosen.isCertain && !pkg.root && pkg.members.length === 0;
  if (!isFallback) return chosen;
  // npm knows neither protocol, so falling back on it would give an install that fails.
  const usesProtocol = /"(?:workspace|catalog):/.test(repo.text(pkg.doc.file) ?? "");
  const looksLikeMember = pkg.path === "." && repo.aboveRefused && lockfilesIn(repo, ".").length === 0 &&
    MEMBER_FOLDER.test(repo.source.root);
  return usesProtocol || looksLikeMember ? null : chosen;
}
