// Install, build, dev and lint commands.
import { matchFiles, nameOf, rowForProgram } from "../../catalog/match.ts";
import { command, printCommand } from "../../core/command.ts";
import { choose, type Rival } from "../../core/facts.ts";
import { firstOf, unique, words } from "../../core/lists.ts";
import { hasFlag } from "../../formats/flags.ts";
import { isRelease, isWatching } from "../../tasks/effects.ts";
import { LINTERS } from "../all.ts";
import type { ToolCommand } from "../ecosystem.ts";
import { targetCommand } from "../targets.ts";
import { directStep } from "./direct-run.ts";
import { type ChosenManager, isProjectInstall } from "./manager.ts";
import { inEveryMember } from "./members.ts";
import { dependencyOf } from "./package.ts";
import type { Site } from "./site.ts";
import { isPlaceholder, type Leaf } from "./trace.ts";

/** Flags without which an install that needs them fails. */
const INSTALL_FLAGS = words("--legacy-peer-deps --force --ignore-engines");

/** Programs worth naming in the block's Tool column. */
// deno-fmt-ignore
const TOOL_NAMES = new Map(Object.entries({
  vite: "Vite", next: "Next.js", nuxt: "Nuxt", nuxi: "Nuxt", astro: "Astro", ng: "Angular CLI", nest: "Nest CLI", expo: "Expo",
  "react-scripts": "Create React App", craco: "CRACO", "vue-cli-service": "Vue CLI", "react-native": "React Native",
  webpack: "webpack", "webpack-dev-server": "webpack", rollup: "Rollup", esbuild: "esbuild", tsup: "tsup", tsdown: "tsdown",
  parcel: "Parcel", babel: "Babel", remix: "Remix", nx: "Nx", nodemon: "nodemon", tsx: "tsx", "svelte-check": "svelte-check",
  "vue-tsc": "vue-tsc", tsc: "tsc", node: "Node.js",
}));

/** How a configured linter is called when no script calls it. */
const DIRECT_LINT = new Map([
  ["eslint", "eslint ."],
  ["biome", "biome check ."],
  ["oxlint", "oxlint"],
  ["xo", "xo"],
  ["standard", "standard"],
]);

export function installCommand(site: Site, { choice }: ChosenManager): ToolCommand {
  const root = site.pkg.root ?? site.pkg;
  const { usage } = site.tracer.context;
  const seen = usage.ciCalls().find((call) =>
    call.program === choice.value && call.cwd === root.path && isProjectInstall(call)
  );
  const flags =
    seen?.args.filter((word) => INSTALL_FLAGS.includes(word) && (word !== "--force" || choice.value === "npm")) ?? [];
  const evidence = [...choice.evidence, ...(seen && flags.length > 0 ? [seen.evidence] : [])];
  const isOnlyLerna = !root.doc.has("workspaces") && root.members.length > 0 && choice.value !== "pnpm" &&
    dependencyOf(root, "lerna");
  // Lerna installed its packages itself until version 7.
  const bootstrap = isOnlyLerna && /^\D*[1-6]\./.test(isOnlyLerna.range ?? "")
    ? command(root.path, [...site.start("lerna", root), "bootstrap"])
    : [];
  return choose(
    [...command(root.path, [choice.value, "install", ...flags]), ...bootstrap],
    "the manager's own install",
    evidence,
  );
}

function toolOf(leaves: readonly Leaf[]): string | undefined {
  const linters = unique(leaves.flatMap(({ program, args }) => rowForProgram(LINTERS, program, args)?.name ?? []));
  const known = [...TOOL_NAMES].find(([program]) => leaves.some((leaf) => leaf.program === program))?.[1];
  return linters.length > 0 && linters.length >= leaves.length / 2 ? linters.join(", ") : known;
}

/** The first of these scripts that does something, ships nothing and passes `faultOf`. */
export function scriptCommand(
  site: Site,
  names: string,
  faultOf: (leaves: readonly Leaf[]) => string | null = () => null,
): ToolCommand | null {
  const lost: Rival[] = [];
  return firstOf(words(names), (name) => {
    const script = site.pkg.scripts.get(name);
    if (!script) return null;
    const leaves = site.leavesOf(name);
    // Nothing is traced behind a task runner whose members are out of sight, yet the script is real.
    const isEmpty = isPlaceholder(leaves) && (leaves.length > 0 || script.text.trim() === "");
    const reason = isEmpty ? "it does nothing" : leaves.some(isRelease) ? "it releases or deploys" : faultOf(leaves);
    if (reason) lost.push({ value: printCommand(site.runScript(name)), reason });
    return reason ? null : {
      ...choose(site.runScript(name), "the project's own script", script.evidence, lost),
      tool: toolOf(leaves.filter(({ pkg }) => pkg === site.pkg)),
    };
  });
}

export function neverExits(leaves: readonly Leaf[]): string | null {
  const watches = (leaf: Leaf): boolean =>
    isWatching(leaf) || (/^(?:tsc|rollup|webpack|babel)$/.test(leaf.program) && hasFlag(leaf.args, "-w"));
  return leaves.some(watches) ? "it watches" : null;
}

/** A `build` script that is one watching compiler, without its watch flag. */
function repairedBuild(site: Site): ToolCommand | null {
  const [leaf, ...others] = site.leavesOf("build");
  if (!leaf || others.length > 0 || !TOOL_NAMES.has(leaf.program)) return null;
  const args = leaf.args.filter((word) => word !== "-w" && word !== "--watch");
  const step = args.length < leaf.args.length ? directStep(site, leaf, [leaf.program, ...args]) : null;
  return step &&
    {
      ...choose([step], "what the project's script runs, without its watch mode", leaf.evidence),
      tool: toolOf([leaf]),
    };
}

export function buildCommand(site: Site): ToolCommand | null {
  return scriptCommand(site, "build compile build:prod build:production build:all bundle", neverExits) ??
    repairedBuild(site) ?? inEveryMember(site, "build");
}

export function devCommand(site: Site): ToolCommand | null {
  const onlyCompiles = (leaves: readonly Leaf[]): string | null =>
    leaves.length > 0 && leaves.every(({ program }) => /^(?:tsc|babel|tsup|tsdown)$/.test(program))
      ? "it serves nothing"
      : null;
  return scriptCommand(site, "dev") ?? scriptCommand(site, "start:dev develop dev:server serve start", onlyCompiles);
}

function directLint(site: Site): ToolCommand | null {
  const { repo, pkg, dialect } = site;
  if (dialect.id === "deno" && pkg.deno) {
    return {
      ...choose(command(pkg.path, ["deno", "lint"]), "Deno's own linter", { file: pkg.deno.file }),
      tool: "deno lint",
    };
  }
  const configured = matchFiles(LINTERS, repo, pkg.path);
  return firstOf(DIRECT_LINT, ([id, line]) => {
    const dependency = dependencyOf(pkg, id === "biome" ? "@biomejs/biome" : id);
    const config = configured.find(({ value }) => value === id);
    if (!dependency || (!config && (id === "eslint" || pkg.root !== null) && !pkg.doc.has("eslintConfig"))) return null;
    const reason = "no script lints, so the linter is called directly";
    return {
      ...choose(site.runBinary(words(line)), reason, config?.evidence ?? dependency.evidence),
      tool: nameOf(LINTERS, id),
    };
  });
}

export function lintCommand(site: Site): ToolCommand | null {
  const rewrites = (leaves: readonly Leaf[]): string | null =>
    neverExits(leaves) ??
      (leaves.some(({ args }) => hasFlag(args, "--fix", "--write", "--apply")) ? "it rewrites files" : null);
  const lints = ({ program, args }: Pick<Leaf, "program" | "args">): boolean =>
    rowForProgram(LINTERS, program, args) !== null;
  const others = [...site.pkg.scripts.keys()].filter((name) =>
    /lint|^check$|^test:code$/.test(name) && !/^(?:pre|post)|staged|commit| /.test(name)
  )
    .filter((name) => site.leavesOf(name).some((leaf) => lints(leaf) && leaf.program !== "prettier"));
  return scriptCommand(site, "lint lint:check lint:ci", rewrites) ?? scriptCommand(site, "lint", neverExits) ??
    scriptCommand(site, others.join(" "), rewrites) ??
    targetCommand(site.tracer.context, site.pkg.path, ["lint"], lints) ?? directLint(site) ??
    inEveryMember(site, "lint");
}
