// Which requirement sets must be installed, beyond a manager's defaults, before a tool or the tests can run.
import { runsOf } from "../../commands/run.ts";
import { firstOf, groupBy, maxBy, unique } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { basename, join, relative } from "../../core/paths.ts";
import type { SeenCall } from "../../core/usage.ts";
import { flagValues, hasFlag, positionals } from "../../formats/flags.ts";
import type { Leaf } from "../../tasks/follow.ts";
import type { Usage } from "../../tasks/usage.ts";
import { type Installer, type Needs, USUAL } from "./installers.ts";
import {
  packageKeys,
  parseRequirement,
  type Requirement,
  type RequirementSet,
  setKey,
  splitNames,
} from "./requirements.ts";
import { modelsOf, type Subject } from "./subject.ts";

const NAMED_FOR_TESTS = /^(?:unit-?)?test(?:s|ing)?$|^hatch-test$/;
const NAMED_FOR_DEVELOPMENT = /^(?:dev|devel|develop|development|local)$/;
/** Sets for one leg of a CI matrix, which clash with the usual ones. */
const OF_ONE_LEG = /min(?![a-z])|minim|lowest|oldest|latest|nightly|(?:py|python)[-_]?\d/;
/** `.[test]`, or `shop[test] @ .`. */
const OWN_EXTRAS = /^(?:(?:-e)?\.\/?|[\w.-]+(?=.*@ ?\.$))\[(.*)\]/;
const MOST_ASKED = 50;
const PLAIN_INSTALL_TASK = /^(?:(?:install|sync|setup|bootstrap|deps|dev|dependencies)(?:[-_:]|$))+$/;
const PARTIAL_INSTALL = ["--no-dev", "--only", "--only-group", "--without", "--prod", "--production"];
const PIP_VALUED = ["-r", "--requirement", "-c", "--constraint", "-i", "--index-url", "--group", "-f", "--python"];

/** What a set is called, without the parts that every requirements file has. */
function labelOf({ own }: Subject, { kind, name }: RequirementSet): string {
  if (kind !== "file") return name.toLowerCase();
  const bare = (path: string): string => path.toLowerCase().replace(/requirements?|\.\w+$|[/._-]/g, "");
  return bare(basename(name)) || bare(relative(own.folder, name));
}

function selectable({ own, context }: Subject, installer: Installer): RequirementSet[] {
  const isSource = (name: string): boolean => name.endsWith(".in") && context.repo.has(`${name.slice(0, -3)}.txt`);
  return own.sets.ofKind(...installer.kinds).filter(({ kind, name }) => kind !== "file" || !isSource(name));
}

/** The set that best brings a package: one named for the job, then one for development, then the smallest. */
function bestProvider(subject: Subject, installer: Installer, tool: string, named: RegExp): RequirementSet | null {
  const providers = subject.own.sets.providersOf(tool);
  return maxBy(selectable(subject, installer).filter((set) => providers.has(set)), (set) => {
    const label = labelOf(subject, set);
    const rank = named.test(label) ? 3 : NAMED_FOR_DEVELOPMENT.test(label) ? 2 : OF_ONE_LEG.test(label) ? 0 : 1;
    return rank + 1 / (2 + set.requirements.length);
  });
}

/** A workspace's root holds the tools that its members share. */
function isFromRoot({ root }: Subject, installer: Installer, tool: string): boolean {
  return root !== null && root.sets.providing(installer.defaults(root), tool) !== null;
}

/** Null when nothing that the manager can install brings the tool. */
export function needsOfTool(subject: Subject, installer: Installer, tool: string): Needs | null {
  const { own } = subject;
  if (own.sets.providing(installer.defaults(own), tool)) return USUAL;
  if (isFromRoot(subject, installer, tool)) return { ...USUAL, flags: ["--all-packages"] };
  const named = /mypy|pyright|^ty$/.test(tool) ? /^(?:typ(?:es|ing)|mypy)$/ : /^(?:lint(?:ing)?|style|quality)$/;
  const provider = bestProvider(subject, installer, tool, named);
  return provider && { ...USUAL, sets: [provider], evidence: [provider.evidence] };
}

function isInstalling({ program, args, launchers }: SeenCall): boolean {
  return launchers.some(([first]) => first === "uv") ||
    (/^(?:pip|uv|poetry|pdm)$/.test(program) && args.some((word) => word === "install" || word === "sync"));
}

/** Each CI job's calls in order, with targets and scripts followed, by the folder they run in. */
const jobsByFolder = oncePer((usage: Usage) =>
  usage.jobs.map(({ calls }) => groupBy(calls.flatMap((call) => usage.follow(call)), ({ cwd }) => cwd))
);

/** The calls by which the first CI job that runs the tests installs them. */
function installsInCi(subject: Subject): SeenCall[] {
  const runsTests = (call: Leaf): boolean => runsOf(subject.context, call).some(({ kind }) => kind === "test");
  return firstOf(jobsByFolder(subject.context.usage), (job) => {
    const calls = job.get(subject.own.folder) ?? [];
    const index = calls.findIndex(runsTests);
    return index < 0 ? null : calls.slice(0, index + 1).filter(isInstalling);
  }) ?? [];
}

/** How the project tells contributors to install: its install task, else its guide for them. */
function installsForPeople(subject: Subject): SeenCall[] {
  const [test] = modelsOf(subject, "test");
  const install = modelsOf(subject, "install").find(({ run: { leaf }, source }) =>
    source !== "ci" && leaf.program !== "pip" && !leaf.args.includes("pip") && isInstalling(leaf) &&
    !hasFlag(leaf.args, ...PARTIAL_INSTALL) && leaf.via.every(({ name }) => PLAIN_INSTALL_TASK.test(name))
  );
  return [install, test?.source === "task" ? test : null].flatMap((model) => model?.run.leaf ?? []).filter(
    isInstalling,
  );
}

/** The manager's own arguments, without those of the program that it starts. */
function managerArgs({ launchers, args }: SeenCall): readonly string[] {
  return launchers.find(([first]) => first === "uv") ?? args;
}

function keysAskedBy(call: SeenCall, folder: string): string[] {
  const args = managerArgs(call);
  const names = (...flags: string[]): string[] => flagValues(args, ...flags).flatMap((list) => splitNames(list));
  return [
    ...flagValues(args, "-r", "--requirement").map((file) => setKey("file", join(folder, file))),
    ...args.flatMap((word) => packageKeys(splitNames(OWN_EXTRAS.exec(word)?.[1])).slice(1)),
    ...names("--extra", "--extras", "-E", "-G").map((name) => setKey("extra", name)),
    ...names("--group", "--only-group", "--with", "-G").map((name) => setKey("group", name)),
  ];
}

/** `--all-extras` and the like, each with the exceptions without which conflicting sets could not be installed. */
function wholesaleFlags({ keptFlags = [] }: Installer, installs: readonly SeenCall[]): string[] {
  return keptFlags.flatMap((flag) => {
    const args = installs.map(managerArgs).find((words) => hasFlag(words, flag));
    const exception = flag.replace(/^--all-(\w+)s$/, "--no-$1");
    const left = flagValues(args ?? [], exception);
    return args && !left.join().includes("$") ? [flag, ...left.map((name) => `${exception}=${name}`)] : [];
  });
}

/** The Hatch or Pixi environment that a call names, unless that is the default one or one leg of a matrix. */
function environmentEnteredBy(subject: Subject, installer: Installer, call: SeenCall): RequirementSet | undefined {
  const [name] = flagValues(
    call.launchers.findLast(([first]) => /^(?:hatch|pixi)$/.test(first)) ?? [],
    "-e",
    "--environment",
  );
  return name === "default"
    ? undefined
    : selectable(subject, installer).find((set) =>
      (set.kind === "hatch" || set.kind === "pixi") && set.name === name && !OF_ONE_LEG.test(name)
    );
}

/** Adds what the launcher of the project's own call of a tool asks for. */
export function withSetsOfCall(subject: Subject, installer: Installer, needs: Needs, call: SeenCall): Needs {
  const entered = environmentEnteredBy(subject, installer, call);
  if (entered) return { ...needs, sets: [entered] };
  if (!call.launchers.some(([first]) => first === "uv")) return needs;
  const keys = keysAskedBy(call, subject.own.folder);
  const present = subject.own.sets.closure([...installer.defaults(subject.own), ...needs.sets]);
  const asked = selectable(subject, installer).filter((set) =>
    keys.includes(setKey(set.kind, set.name)) && !present.includes(set) && !OF_ONE_LEG.test(labelOf(subject, set))
  );
  const flags = unique([...needs.flags, ...wholesaleFlags(installer, [call])]);
  const brought = subject.own.sets.closure(asked);
  return { ...needs, sets: [...needs.sets.filter((set) => !brought.includes(set)), ...asked], flags };
}

function written({ name, extras, range }: Requirement): string {
  return name + (extras.length > 0 ? `[${extras.join(",")}]` : "") + (range ?? "");
}

/** Packages that no manifest declares, as tox, nox, CI or cibuildwheel lists them beside the runner. */
function undeclared({ own }: Subject, tool: string, installs: readonly SeenCall[]): string[] {
  const lists = [
    ...own.sets.ofKind("session").map((set) => set.requirements.map(written)),
    ...installs.filter(({ program, dynamic }) => program === "pip" && dynamic.length === 0)
      .map(({ args }) => positionals(args, PIP_VALUED).slice(1)),
    ...["test-requires", "before-test"].map((key) =>
      own.pyproject?.strings("tool", "cibuildwheel", key).flatMap((text) => text.split(" ")) ?? []
    ),
  ];
  const nameIn = (text: string): string => parseRequirement(text, "dev", { file: "" })?.name ?? "pip";
  const list = lists.find((texts) => texts.some((text) => nameIn(text).startsWith(tool))) ?? [tool];
  return unique(list.filter((text) => !/^(?:pip|install|setuptools|wheel)$/.test(nameIn(text))));
}

/** What the tests need. `tool` is the runner's package; null for one that comes with Python or with the product. */
export function needsOfTests(subject: Subject, installer: Installer, tool: string | null): Needs {
  const { own, context } = subject;
  const choices = selectable(subject, installer);
  const installs = [...installsForPeople(subject), ...installsInCi(subject)];
  const flags = [...installer.neededFlags?.(context.repo, own) ?? [], ...wholesaleFlags(installer, installs)];
  const wholesale = choices.filter(({ kind, name }) =>
    flags.includes(`--all-${kind}s`) && !flags.includes(`--no-${kind}=${name}`)
  );
  const chosen: RequirementSet[] = [];
  const present = (): RequirementSet[] => own.sets.closure([...installer.defaults(own), ...wholesale, ...chosen]);
  const add = (set: RequirementSet | null | undefined): void => {
    if (set && !present().includes(set)) chosen.push(set);
  };
  const named = (pattern: RegExp): RequirementSet | undefined =>
    choices.find((set) => pattern.test(labelOf(subject, set)));

  const asked = [...installs.flatMap((call) => keysAskedBy(call, own.folder)), ...own.session?.set.includes ?? []];
  for (const key of unique(asked).slice(0, MOST_ASKED)) {
    add(choices.find((set) => setKey(set.kind, set.name) === key && !OF_ONE_LEG.test(labelOf(subject, set))));
  }
  const isProvided = (): boolean => tool === null || own.sets.providing(present(), tool) !== null;
  if (tool && !isProvided()) add(bestProvider(subject, installer, tool, NAMED_FOR_TESTS));
  const forDevelopment = tool ? null : named(NAMED_FOR_DEVELOPMENT);
  const isMissedByNobody = installs.length > 0 && forDevelopment?.kind === "extra";
  if (chosen.length === 0) add(named(NAMED_FOR_TESTS) ?? (isMissedByNobody ? null : forDevelopment));
  const needsRoot = tool !== null && !isProvided() && isFromRoot(subject, installer, tool);
  const lacking = (): string[] => {
    if (tool) return isProvided() || needsRoot ? [] : undeclared(subject, tool, installs);
    const helpers = chosen.length === 0 && installer.kinds.includes("file") ? own.sets.ofKind("session") : [];
    const usual = new Set(present().flatMap(({ requirements }) => requirements).map(({ name }) => name));
    return helpers.flatMap(({ requirements }) => requirements).filter(({ name }) => !usual.has(name)).map(written);
  };
  return {
    sets: chosen.filter((set, index) => !own.sets.closure(chosen.slice(index + 1)).includes(set)),
    flags: unique([...(needsRoot ? ["--all-packages"] : []), ...flags]),
    packages: lacking(),
    evidence: chosen.map((set) => set.evidence),
  };
}
