// Recognises calls that only hand over to other scripts: `npm run`, `pnpm -r`, `run-s`, `turbo run` and the like.
import { expandBraces, nameMatcher } from "../../core/glob.ts";
import { words } from "../../core/lists.ts";
import type { Call } from "../../core/usage.ts";
import { flagValues, hasFlag, positionals } from "../../formats/flags.ts";
import type { TaskBook, TaskStep } from "../../tasks/book.ts";
import { toCall } from "../../tasks/calls.ts";
import { selectMembers } from "./member-filters.ts";
import type { Package } from "./package.ts";

interface Delegation {
  readonly packages: readonly Package[];
  /** Script names, in which `*` is a wildcard. */
  readonly names: readonly string[];
  readonly args: readonly string[];
  /** Whether arguments added to the call reach the script. */
  readonly forwardsArgs: boolean;
  /** With no script of that name, the manager runs a binary instead. */
  readonly mayBeBinary?: boolean;
}

/** The package whose scripts a manager started in this folder would see. */
export type PackageAt = (folder: string) => Package | null;

interface ManagerSyntax {
  /** Sub-commands that run the script named next. */
  readonly run: string;
  /** Sub-commands that are also the script's name. */
  readonly shorthand?: string;
  /** Its own sub-commands; any other word is a script or a binary. Absent when it has no such fallback. */
  readonly own?: string;
  readonly folder: string;
  readonly filter: string;
  readonly all: string;
}

// deno-fmt-ignore
const MANAGERS = new Map<string, ManagerSyntax>([
  ["npm", { run: "run run-script", shorthand: "test t start", folder: "--prefix -C", filter: "--workspace -w", all: "--workspaces -ws --ws" }],
  ["pnpm", { run: "run run-script", own: "install i add remove update audit publish pack link prune store deploy", folder: "-C --dir", filter: "--filter -F", all: "-r --recursive recursive" }],
  ["yarn", { run: "run", own: "install add remove upgrade up audit publish pack link cache config set npm check", folder: "--cwd", filter: "workspace", all: "workspaces foreach" }],
  ["bun", { run: "run", own: "test build install i add remove update publish pm link", folder: "--cwd", filter: "--filter -F", all: "--workspaces" }],
  ["deno", { run: "task", folder: "--cwd", filter: "--filter -f", all: "-r --recursive" }],
  ["vp", { run: "run", folder: "", filter: "--filter -F", all: "-r --recursive" }],
  ["rush", { run: "", own: "install update add remove change publish version check purge", folder: "", filter: "", all: "" }],
  ["rushx", { run: "", own: "help", folder: "", filter: "", all: "" }],
  ["node", { run: "--run", folder: "", filter: "", all: "" }],
]);
const OTHER_VALUED = words(
  "--workspace-concurrency --reporter --loglevel --include --exclude --from --jobs -j --env-file",
);

/** pnpm picks scripts by `/regular expression/`. The usual ones are alternatives and prefixes, which wildcards can say. */
function asWildcards(expression: string): string[] {
  const pattern = `*${expression.slice(1, -1)}*`.replace(/^\*\^|\$\*$|\\|\?:/g, "").replace(/\.[*+]/g, "*");
  return expandBraces(pattern.replaceAll("(", "{").replaceAll(")", "}").replaceAll("|", ","));
}

function viaManager(call: Call, syntax: ManagerSyntax, cwd: string, packageAt: PackageAt): Delegation | null {
  const [folderFlags, filterFlags, allFlags] = [words(syntax.folder), words(syntax.filter), words(syntax.all)];
  const valued = [...folderFlags, ...filterFlags, ...OTHER_VALUED];
  let [index, isRun] = [0, false];
  for (; index < call.args.length; index++) {
    const word = call.args[index];
    if (!isRun && words(syntax.run).includes(word)) isRun = true;
    else if (valued.includes(word)) index++;
    else if (!word.startsWith("-") && !allFlags.includes(word)) break;
  }
  const [name, rest] = [call.args[index], call.args.slice(index + 1)];
  const isShorthand = words(syntax.shorthand ?? "").includes(name);
  if (name === undefined || (!isRun && !isShorthand && (!syntax.own || words(syntax.own).includes(name)))) return null;
  // npm reads its own flags anywhere before `--`, and hands the script none of them.
  const separator = call.program === "npm" ? (rest.includes("--") ? rest.indexOf("--") : rest.length) : -1;
  const options = [...call.args.slice(0, index), ...rest.slice(0, Math.max(separator, 0))];
  const nearest = packageAt(cwd);
  const pkg = call.program === "pnpm" && hasFlag(options, "-w", "--workspace-root")
    ? nearest?.root ?? nearest
    : nearest;
  if (!pkg) return null;
  const excluded = call.program === "yarn" ? flagValues(options, "--exclude") : [];
  const filters = [...flagValues(options, ...filterFlags), ...excluded.map((name) => `!${name}`)];
  const fansOut = filters.length > 0 || hasFlag(options, ...allFlags);
  const args = rest.slice(separator + 1);
  return {
    packages: fansOut ? selectMembers(pkg.root ?? pkg, filters, cwd) : [pkg],
    names: call.program === "pnpm" && /^\/.+\/$/.test(name)
      ? asWildcards(name)
      : [name === "t" && !isRun ? "test" : name],
    args: call.program !== "pnpm" && args[0] === "--" ? args.slice(1) : args,
    forwardsArgs: !name.startsWith("/") && (call.program !== "npm" || rest.includes("--")),
    mayBeBinary: syntax.own !== undefined && !name.startsWith("/"),
  };
}

interface Orchestrator {
  /** Whether it runs scripts of the workspace's members rather than of the package itself. */
  readonly overMembers?: boolean;
  readonly valued: string;
  readonly filter?: string;
  /** Flags that leave members out. */
  readonly exclude?: string;
  /** Flags that name the scripts, for a tool that does not take them as plain words. */
  readonly namedBy?: string;
}

const RUN_ALL: Orchestrator = { valued: "--max-parallel --npm-path" };

// deno-fmt-ignore
const ORCHESTRATORS = new Map<string, Orchestrator>([
  ["run-s", RUN_ALL], ["run-p", RUN_ALL], ["npm-run-all", RUN_ALL], ["npm-run-all2", RUN_ALL], ["nr", { valued: "" }],
  ["turbo", { overMembers: true, valued: "--concurrency --cache-dir --output-logs --log-order --ui --env-mode", filter: "--filter -F" }],
  ["lerna", { overMembers: true, valued: "--concurrency --since", filter: "--scope", exclude: "--ignore" }],
  ["wsrun", { overMembers: true, valued: "--concurrency" }],
  ["nx", { overMembers: true, valued: "", filter: "-p --projects", exclude: "--exclude", namedBy: "-t --target --targets" }],
]);

/** Nx reads `-t a b` and `-t a,b` alike. */
function listsAfter(args: readonly string[], flags: readonly string[]): string[] {
  const groups = args.join("\0").split(/\0(?=-)/).map((group) => group.replace(/^(-[\w-]+)=/, "$1\0").split("\0"));
  return groups.flatMap(([flag, ...values]) => flags.includes(flag) ? values : []).flatMap((list) => list.split(","));
}

function viaOrchestrator({ args }: Call, row: Orchestrator, pkg: Package): Delegation | null {
  // `turbo watch` never exits, whatever the scripts do.
  if (row.overMembers && args[0] === "watch") return null;
  const separator = args.includes("--") ? args.indexOf("--") : args.length;
  const own = args.slice(0, separator);
  const [filterFlags, excludeFlags] = [words(row.filter ?? ""), words(row.exclude ?? "")];
  const names = row.namedBy
    ? listsAfter(own, words(row.namedBy))
    : positionals(own, [...words(row.valued), ...filterFlags, ...excludeFlags]).filter((word) => word !== "run")
      .map((word) => word.split(" ")[0]);
  const filters = [...flagValues(own, ...filterFlags), ...flagValues(own, ...excludeFlags).map((name) => `!${name}`)];
  const packages = row.overMembers ? selectMembers(pkg.root ?? pkg, filters, pkg.path) : [pkg];
  if (row.namedBy && !packages.some(({ scripts }) => names.some((name) => scripts.has(name)))) return null;
  return { packages, names, args: row.overMembers ? args.slice(separator + 1) : [], forwardsArgs: false };
}

function delegationOf(call: Call, packageAt: PackageAt): Delegation | null {
  const [syntax, orchestrator] = [MANAGERS.get(call.program), ORCHESTRATORS.get(call.program)];
  if (call.cwd === null) return null;
  if (syntax) return viaManager(call, syntax, call.cwd, packageAt);
  const pkg = orchestrator && packageAt(call.cwd);
  return orchestrator && pkg ? viaOrchestrator(call, orchestrator, pkg) : null;
}

/** The scripts, or the binary, that a call hands over to. Its `cwd` is where a flag such as `--prefix` has led. */
export function delegatedSteps(
  call: Call,
  packageAt: PackageAt,
  bookOf: (pkg: Package) => TaskBook,
): TaskStep[] | null {
  const delegation = delegationOf(call, packageAt);
  if (!delegation) return null;
  const { packages, names, args, forwardsArgs, mayBeBinary } = delegation;
  const takesArgs = forwardsArgs && packages.length === 1;
  if (mayBeBinary && packages.length > 0 && !packages.some(({ scripts }) => scripts.has(names[0]))) {
    const argv = [names[0], ...args];
    return packages.map(({ path, doc }) => (
      { evidence: { file: doc.file }, ...call, ...toCall({ ...call, cwd: path, argv }), takesArgs }
    ));
  }
  const steps = names.flatMap((pattern) =>
    packages.flatMap((pkg) => {
      const matching = pattern.includes("*") ? [...pkg.scripts.keys()].filter(nameMatcher(pattern)) : [pattern];
      return matching.filter((name) => pkg.scripts.has(name)).map((name) => ({
        book: bookOf(pkg),
        name,
        args,
        takesArgs,
      }));
    })
  );
  return steps.length > 0 ? steps : null;
}
