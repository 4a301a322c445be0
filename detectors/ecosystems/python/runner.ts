// Which runner a project's tests are written for.
import { type Choice, choose, type Evidence, type Fact } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { basename, child, dirname, relative } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Call, SeenCall } from "../../core/usage.ts";
import type { Doc, Key } from "../../formats/document.ts";
import { callsIn } from "../../tasks/calls.ts";
import { isWatching } from "../../tasks/effects.ts";
import { readIni } from "./ini.ts";
import type { InstallerId } from "./installers.ts";
import { scriptsOf } from "./scripts.ts";
import { docCallsOf, type Subject } from "./subject.ts";

export type RunnerId = "pytest" | "unittest" | "django-test" | "behave" | "robot";

export interface Runner extends Choice<RunnerId> {
  /** How the project's tasks, CI and tox call it, the most trusted first. */
  readonly calls: readonly SeenCall[];
}

export const TEST_TASKS = ["test", "tests", "test-unit", "unit", "pytest"];
const TEST_MODULE = /^test.*\.py$|_tests?\.py$/;
const MOST_SNIFFED = 12;

export function runnerOf({ program, args }: Call): RunnerId | null {
  if (/^(?:manage\.py|django|django-admin(?:\.py)?)$/.test(program)) return args[0] === "test" ? "django-test" : null;
  if (program === "py.test") return "pytest";
  return (["pytest", "unittest", "behave", "robot"] as const).find((id) => id === program) ?? null;
}

export function testModulesOf({ project }: Subject): string[] {
  return project.sources.testFiles.filter((file) => TEST_MODULE.test(basename(file)));
}

/** The section that configures pytest in a folder. */
export function pytestConfig(repo: Repo, folder: string, pyproject: Doc | null): { doc: Doc; path: Key[] } | null {
  const ini = (name: string): Doc => readIni(repo, child(folder, name));
  const places: [Doc | null, ...Key[]][] = [
    [ini("pytest.ini"), "pytest"],
    [ini(".pytest.ini"), "pytest"],
    [pyproject, "tool", "pytest", "ini_options"],
    [pyproject, "tool", "pytest"],
    [ini("tox.ini"), "pytest"],
    [ini("setup.cfg"), "tool:pytest"],
  ];
  return firstOf(places, ([doc, ...path]) => doc?.has(...path) ? { doc, path } : null);
}

/** What the project's test tasks, then its CI, then tox or nox run. */
export function testingCalls(subject: Subject, manager: InstallerId): SeenCall[] {
  const { context: { usage }, own: { folder, session, manage } } = subject;
  const tasks = [...scriptsOf(subject, manager), ...usage.targetsIn(folder)];
  return [
    ...TEST_TASKS.flatMap((name) => tasks.filter((task) => task.name === name)).flatMap((task) => task.calls()),
    ...usage.ciCalls(),
    ...session?.commands.flatMap(({ text, evidence }) => callsIn(text, folder, () => evidence)) ?? [],
  ].filter((call) => !isWatching(call) && (call.cwd === folder || (manage && call.cwd === dirname(manage))));
}

function pytestEvidence({ context: { repo }, own, root, project }: Subject): Evidence | null {
  const config = pytestConfig(repo, own.folder, own.pyproject);
  const conftest = repo.find(own.folder, ["conftest.py"]) ??
    project.sources.testFiles.find((file) => basename(file) === "conftest.py");
  return config?.doc.cite(...config.path) ?? own.sets.providing(own.sets.all, "pytest")?.evidence ??
    (conftest ? { file: conftest } : null) ?? root?.sets.providing(root.sets.all, "pytest")?.evidence ?? null;
}

/** pytest also runs `TestCase` classes, while unittest passes over plain functions in silence. */
function byContent(repo: Repo, modules: readonly string[]): Fact<RunnerId> | null {
  const sample = modules.slice(0, MOST_SNIFFED).map((file) => ({ file, text: repo.text(file) ?? "" }));
  const forPytest = sample.find(({ text }) =>
    /^(?:import|from) pytest\b|^(?:async )?def test_?\w*\(|^class Test\w*(?:\(\))?:/m.test(text)
  );
  const found = forPytest ?? sample.find(({ text }) => /\bunittest\b|TestCase\b/.test(text));
  return found ? { value: forPytest ? "pytest" : "unittest", evidence: [{ file: found.file }] } : null;
}

function acceptanceRunner({ own, project, context }: Subject): Fact<RunnerId> | null {
  const robot = own.sets.providing(own.sets.all, "robotframework");
  const behave = own.sets.providing(own.sets.all, "behave");
  if (behave) return { value: "behave", evidence: [behave.evidence] };
  if (robot) return { value: "robot", evidence: [robot.evidence] };
  if (context.repo.hasFolder(child(own.folder, "features/steps"))) {
    const file = context.repo.find(own.folder, ["features/steps/*.py"]);
    if (file) return { value: "behave", evidence: [{ file }] };
  }
  const [suite] = project.unit.manifests.length > 0 ? [] : context.repo.withExtension(".robot");
  return suite ? { value: "robot", evidence: [{ file: suite }] } : null;
}

function byDeclaration(subject: Subject): Choice<RunnerId> | null {
  const { context: { repo }, own } = subject;
  const modules = testModulesOf(subject).filter((file) => !relative(own.folder, file).includes("steps/"));
  const [acceptance, pytest] = [acceptanceRunner(subject), pytestEvidence(subject)];
  const content = () => byContent(repo, modules);
  if (acceptance && !(pytest && content())) return choose(acceptance.value, "the project uses it", acceptance.evidence);
  const { manage } = own;
  // Without its Django plugin or set-up of its own, pytest cannot run Django's tests.
  const suitsDjango = () => own.sets.providing(own.sets.all, "pytest-django") || content()?.value === "pytest";
  if (pytest && (!manage || suitsDjango())) return choose("pytest", "the project declares or configures it", pytest);
  if (manage) return choose("django-test", "a Django project with no other runner", { file: manage });
  const documented = firstOf(docCallsOf(subject), (call) => {
    const id = runnerOf(call);
    return id && modules.length > 0 ? choose(id, "a guide runs it", call.evidence) : null;
  });
  const written = content();
  const named = modules.find((file) => basename(file).startsWith("test_"));
  return documented ?? (written && choose(written.value, "the tests are written for it", written.evidence)) ??
    (named ? choose("pytest", "the tests are named for it", { file: named }) : null);
}

export function chooseRunner(subject: Subject, seen: readonly SeenCall[]): Runner | null {
  const declared = byDeclaration(subject);
  const running = seen.filter(runnerOf);
  const first = running.find((call) => runnerOf(call) === declared?.value) ?? running[0];
  const id = first && runnerOf(first);
  const lost = declared && declared.value !== id
    ? [{ value: declared.value, reason: "no task or CI job runs it" }]
    : [];
  const choice = id ? choose(id, "the project's tasks or CI run it", first.evidence, lost) : declared;
  return choice && { ...choice, calls: running.filter((call) => runnerOf(call) === choice.value) };
}
