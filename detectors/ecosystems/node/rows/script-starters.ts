// How each program that starts scripts is told which ones, and where.

export interface ManagerSyntax {
  /** Sub-commands that run the script named next. */
  readonly run: readonly string[];
  /** Sub-commands that are also the script's name. */
  readonly shorthand?: readonly string[];
  /** Its own sub-commands; any other word is a script or a binary. Absent when it has no such fallback. */
  readonly own?: readonly string[];
  readonly folder: readonly string[];
  readonly filter: readonly string[];
  readonly all: readonly string[];
}

// deno-fmt-ignore
export const MANAGERS = new Map<string, ManagerSyntax>([
  ["npm", { run: ["run", "run-script"], shorthand: ["test", "t", "start"], folder: ["--prefix", "-C"], filter: ["--workspace", "-w"], all: ["--workspaces", "-ws", "--ws"] }],
  ["pnpm", { run: ["run", "run-script"], own: ["install", "i", "add", "remove", "update", "audit", "publish", "pack", "link", "prune", "store", "deploy"], folder: ["-C", "--dir"], filter: ["--filter", "-F"], all: ["-r", "--recursive", "recursive"] }],
  ["yarn", { run: ["run"], own: ["install", "add", "remove", "upgrade", "up", "audit", "publish", "pack", "link", "cache", "config", "set", "npm", "check"], folder: ["--cwd"], filter: ["workspace"], all: ["workspaces", "foreach"] }],
  ["bun", { run: ["run"], own: ["test", "build", "install", "i", "add", "remove", "update", "publish", "pm", "link"], folder: ["--cwd"], filter: ["--filter", "-F"], all: ["--workspaces"] }],
  ["deno", { run: ["task"], folder: ["--cwd"], filter: ["--filter", "-f"], all: ["-r", "--recursive"] }],
  ["vp", { run: ["run"], folder: [], filter: ["--filter", "-F"], all: ["-r", "--recursive"] }],
  ["rush", { run: [], own: ["install", "update", "add", "remove", "change", "publish", "version", "check", "purge"], folder: [], filter: [], all: [] }],
  ["rushx", { run: [], own: ["help"], folder: [], filter: [], all: [] }],
  ["node", { run: ["--run"], folder: [], filter: [], all: [] }],
]);
export const OTHER_VALUED = [
  "--workspace-concurrency",
  "--reporter",
  "--loglevel",
  "--include",
  "--exclude",
  "--from",
  "--jobs",
  "-j",
  "--env-file",
];

export interface Orchestrator {
  /** Whether it runs scripts of the workspace's members rather than of the package itself. */
  readonly overMembers?: boolean;
  readonly valued: readonly string[];
  readonly filter?: readonly string[];
  /** Flags that leave members out. */
  readonly exclude?: readonly string[];
  /** Flags that name the scripts, for a tool that does not take them as plain words. */
  readonly namedBy?: readonly string[];
}

const RUN_ALL: Orchestrator = { valued: ["--max-parallel", "--npm-path"] };

// deno-fmt-ignore
export const ORCHESTRATORS = new Map<string, Orchestrator>([
  ["run-s", RUN_ALL], ["run-p", RUN_ALL], ["npm-run-all", RUN_ALL], ["npm-run-all2", RUN_ALL], ["nr", { valued: [] }],
  ["turbo", { overMembers: true, valued: ["--concurrency", "--cache-dir", "--output-logs", "--log-order", "--ui", "--env-mode"], filter: ["--filter", "-F"] }],
  ["lerna", { overMembers: true, valued: ["--concurrency", "--since"], filter: ["--scope"], exclude: ["--ignore"] }],
  ["wsrun", { overMembers: true, valued: ["--concurrency"] }],
  ["nx", { overMembers: true, valued: [], filter: ["-p", "--projects"], exclude: ["--exclude"], namedBy: ["-t", "--target", "--targets"] }],
]);
