// Lint, type-check, build and dev commands.
import { command, pathArg } from "../../core/command.ts";
import { choose, type Evidence } from "../../core/facts.ts";
import { firstOf, words } from "../../core/lists.ts";
import { child, dirname, join } from "../../core/paths.ts";
import type { SeenCall } from "../../core/usage.ts";
import { hasFlag, positionals } from "../../formats/flags.ts";
import { citeOffset } from "../../formats/source-code.ts";
import type { ToolCommand } from "../ecosystem.ts";
import { readIni } from "./ini.ts";
import { type InstallerId, INSTALLERS, type Plan, USUAL } from "./installers.ts";
import { planForTool } from "./plan.ts";
import { ownTask } from "./scripts.ts";
import { ciCallsOf, docCallsOf, type Subject } from "./subject.ts";

interface Checker {
  readonly program: string;
  readonly name: string;
  /** The arguments that check the whole project, when CI shows none. */
  args(subject: Subject): string[];
}

/** The folders of the product's own code: `src`, else the packages at the top. */
function codeFolders({ context: { repo }, own: { folder } }: Subject): string[] {
  if (repo.hasFolder(child(folder, "src"))) return ["src"];
  const packages = repo.foldersIn(folder).filter((path) => repo.has(child(path, "__init__.py")))
    .map((path) => pathArg(folder, path)).filter((name) => !/^(?:tests?|docs?|examples?|scripts)$/.test(name));
  return packages.length > 0 && packages.length <= 4 ? packages : ["."];
}

function mypyArgs(subject: Subject): string[] {
  const { context: { repo }, own: { folder, pyproject } } = subject;
  const inis = ["mypy.ini", ".mypy.ini", "setup.cfg"].map((name) => readIni(repo, child(folder, name)));
  const namesTargets = ["files", "packages", "modules"].some((key) =>
    pyproject?.has("tool", "mypy", key) || inis.some((ini) => ini.has("mypy", key))
  );
  return namesTargets ? [] : codeFolders(subject);
}

const LINTERS: readonly Checker[] = [
  { program: "ruff", name: "Ruff", args: () => ["check", "."] },
  { program: "flake8", name: "Flake8", args: codeFolders },
  { program: "pylint", name: "Pylint", args: codeFolders },
  { program: "black", name: "Black", args: () => ["--check", "."] },
];

const TYPE_CHECKERS: readonly Checker[] = [
  { program: "mypy", name: "mypy", args: mypyArgs },
  { program: "basedpyright", name: "basedpyright", args: () => [] },
  { program: "pyright", name: "Pyright", args: () => [] },
  { program: "ty", name: "ty", args: () => ["check"] },
];

const SERVERS = words("uvicorn hypercorn fastapi flask streamlit");
const ENTRY_POINTS = words("main.py app.py app/main.py src/main.py app/app.py wsgi.py app/__init__.py");

function inEnvironment(subject: Subject, manager: InstallerId, plan: Plan, argv: string[], cwd = subject.own.folder) {
  return command(cwd, INSTALLERS[manager].run(subject.own, plan, argv));
}

/** Whether a call reports faults and changes no file. */
function onlyChecks({ program, args }: SeenCall): boolean {
  if (program === "ruff") return args[0] !== "format" && !hasFlag(args, "--fix");
  return program === "black" ? hasFlag(args, "--check") : !hasFlag(args, "--exit-zero", "--version", "--install-types");
}

function checkCommand(subject: Subject, manager: InstallerId, checkers: readonly Checker[], tasks: string) {
  const checks = (call: SeenCall): boolean =>
    checkers.some(({ program }) => program === call.program) && onlyChecks(call);
  const { own, root } = subject;
  return ownTask(subject, manager, words(tasks), checks) ?? firstOf(checkers, (checker): ToolCommand | null => {
    const { program, name } = checker;
    const seen = ciCallsOf(subject).find((call) => call.program === program && checks(call) && !call.dynamic[0]);
    const plan = planForTool(subject, INSTALLERS[manager], program);
    const declared = firstOf([own, root], (from) => from?.sets.providing(from.sets.all, program));
    if (!plan || !declared) return null;
    const isPlain = seen && seen.globs.length === 0 && !seen.args.some((word) => /github|junit|report/.test(word));
    const argv = [program, ...(isPlain ? seen.args : checker.args(subject))];
    const evidence = [declared.evidence, ...(isPlain ? [seen.evidence] : [])];
    return { ...choose(inEnvironment(subject, manager, plan, argv), "the project declares it", evidence), tool: name };
  });
}

/** Linters that only pre-commit installs are run through it. */
function preCommit(subject: Subject, manager: InstallerId): ToolCommand | null {
  const file = child(subject.own.folder, ".pre-commit-config.yaml");
  const text = subject.context.repo.text(file) ?? "";
  const hook = /^[ -]{0,16}id: ?["']?(?:ruff|flake8|pylint|black)/m.exec(text);
  if (!hook) return null;
  const plan = planForTool(subject, INSTALLERS[manager], "pre-commit");
  const argv = ["pre-commit", "run", "--all-files"];
  const steps = plan
    ? inEnvironment(subject, manager, plan, argv)
    : command(subject.own.folder, manager === "uv" ? ["uvx", ...argv] : argv);
  return { ...choose(steps, "pre-commit runs the linters", citeOffset(file, text, hook.index)), tool: "pre-commit" };
}

/** Ruff is one binary that needs nothing of the project's environment, so projects often configure it and no more. */
function configuredRuff(
  { context: { repo }, own: { folder, pyproject } }: Subject,
  manager: InstallerId,
): ToolCommand | null {
  const file = repo.find(folder, ["ruff.toml", ".ruff.toml"]);
  const evidence = file ? { file } : pyproject?.has("tool", "ruff") && pyproject.cite("tool", "ruff");
  const steps = command(folder, [...(manager === "uv" ? ["uvx"] : []), "ruff", "check", "."]);
  return evidence ? { ...choose(steps, "the project configures it", evidence), tool: "Ruff" } : null;
}

export function lintCommand(subject: Subject, manager: InstallerId): ToolCommand | null {
  return checkCommand(subject, manager, LINTERS, "lint style flake8 ruff") ?? preCommit(subject, manager) ??
    configuredRuff(subject, manager);
}

export function typecheckCommand(subject: Subject, manager: InstallerId): ToolCommand | null {
  return checkCommand(subject, manager, TYPE_CHECKERS, "typecheck type-check types typing mypy");
}

export function buildCommand(subject: Subject, manager: InstallerId): ToolCommand | null {
  const { own: { packagedBy, pyproject, folder } } = subject;
  const isApplication = pyproject?.get("tool", "poetry", "package-mode") === false ||
    pyproject?.get("tool", "uv", "package") === false || pyproject?.get("tool", "pdm", "distribution") === false;
  if (!packagedBy || isApplication) return null;
  const { build } = INSTALLERS[manager];
  const plan = planForTool(subject, INSTALLERS[manager], "build");
  const standard = plan ? ["python", "-m", "build"] : ["pip", "wheel", "--no-deps", "-w", "dist", "."];
  const steps = build ? command(folder, build) : inEnvironment(subject, manager, plan ?? USUAL, standard);
  return choose(steps, "the project is a package", { file: packagedBy });
}

function serves({ program, args }: SeenCall): boolean {
  if (program === "manage.py") return args[0]?.startsWith("runserver");
  if (program === "fastapi" || program === "flask" || program === "streamlit") {
    return /\b(?:run|dev)\b/.test(args.join());
  }
  return SERVERS.includes(program);
}

/** Whether a guide's command is about this project, and not an example for the users of a library. */
function startsOwnCode({ context: { repo }, own: { folder } }: Subject, { args }: SeenCall): boolean {
  return positionals(args).some((word) =>
    repo.has(join(folder, word.endsWith(".py") ? word : `${word.split(":")[0].replaceAll(".", "/")}.py`))
  );
}

function serverByEntryPoint(subject: Subject): { argv: string[]; evidence: Evidence } | null {
  const { context: { repo }, own: { folder, sets } } = subject;
  const flaskenv = repo.find(folder, [".flaskenv"]);
  if (flaskenv) return { argv: ["flask", "run"], evidence: { file: flaskenv } };
  const hasUvicorn = sets.providing(sets.all, "uvicorn") ?? sets.providing(sets.all, "fastapi")?.extras[0];
  return firstOf(ENTRY_POINTS.filter((name) => repo.has(join(folder, name))), (name) => {
    const file = join(folder, name);
    const text = repo.text(file) ?? "";
    const match = /^(\w{1,40})(?:: \w{1,20})? = (FastAPI|Flask)\(/m.exec(text);
    if (!match || (match[2] === "FastAPI" && !hasUvicorn)) return null;
    const module = name.replace(/(?:\/__init__)?\.py$/, "").replaceAll("/", ".");
    const argv = match[2] === "Flask"
      ? ["flask", ...(module === "app" || module === "wsgi" ? [] : ["--app", module]), "run"]
      : ["uvicorn", `${module}:${match[1]}`, "--reload"];
    return { argv, evidence: citeOffset(file, text, match.index) };
  });
}

export function devCommand(subject: Subject, manager: InstallerId): ToolCommand | null {
  const { own } = subject;
  const task = ownTask(subject, manager, words("dev serve run start runserver server"), serves, { staysRunning: true });
  if (task) return task;
  const { manage } = own;
  if (manage) {
    const steps = inEnvironment(subject, manager, USUAL, ["python", "manage.py", "runserver"], dirname(manage));
    return { ...choose(steps, "Django's own server", { file: manage }), tool: "Django" };
  }
  const hasServer = SERVERS.some((name) => own.sets.providing(own.sets.all, name));
  const documented = (hasServer ? docCallsOf(subject) : []).find((call) =>
    serves(call) && !call.dynamic[0] && startsOwnCode(subject, call)
  );
  const server = documented
    ? { argv: [documented.program, ...documented.args], evidence: documented.evidence }
    : serverByEntryPoint(subject);
  const steps = server && inEnvironment(subject, manager, USUAL, server.argv);
  return steps && { ...choose(steps, "it starts the application", server.evidence), tool: server.argv[0] };
}
