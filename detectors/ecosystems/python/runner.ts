// Which runner a project's tests are written for.
import { type Choice, choose, type Evidence, type Fact } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { basename, child, relative } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { pytestConfigOf } from "./pytest-config.ts";
import { modelsOf, type Site } from "./site.ts";

const TEST_MODULE = /^test.*\.py$|_tests?\.py$/;
const MOST_SNIFFED = 12;

export function testModulesOf({ project }: Site): string[] {
  return project.sources.testFiles.filter((file) => TEST_MODULE.test(basename(file)));
}

function pytestEvidence(site: Site): Evidence | null {
  const { context: { repo }, own, root, project } = site;
  const config = pytestConfigOf(site);
  const conftest = repo.find(own.folder, ["conftest.py"]) ??
    project.sources.testFiles.find((file) => basename(file) === "conftest.py");
  const shared = project.sources.tests > 0 ? root : null;
  return config?.doc.cite(...config.path) ?? own.sets.providing(own.sets.all, "pytest")?.evidence ??
    (conftest ? { file: conftest } : null) ?? shared?.sets.providing(shared.sets.all, "pytest")?.evidence ?? null;
}

/** pytest also runs `TestCase` classes, while unittest passes over plain functions in silence. */
function byContent(repo: Repo, modules: readonly string[]): Fact<string> | null {
  const sample = modules.slice(0, MOST_SNIFFED).map((file) => ({ file, text: repo.text(file) ?? "" }));
  const forPytest = sample.find(({ text }) =>
    /^(?:import|from) pytest\b|^(?:async )?def test_?\w*\(|^class Test\w*(?:\(\))?:/m.test(text)
  );
  const found = forPytest ?? sample.find(({ text }) => /\bunittest\b|TestCase\b/.test(text));
  return found ? { value: forPytest ? "pytest" : "unittest", evidence: [{ file: found.file }] } : null;
}

function acceptanceRunner({ own, project, context }: Site): Fact<string> | null {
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

function byDeclaration(site: Site): Choice<string> | null {
  const { context: { repo }, own } = site;
  const modules = testModulesOf(site).filter((file) => !relative(own.folder, file).includes("steps/"));
  const [acceptance, pytest] = [acceptanceRunner(site), pytestEvidence(site)];
  const content = () => byContent(repo, modules);
  if (acceptance && !(pytest && content())) return choose(acceptance.value, "the project uses it", acceptance.evidence);
  const { manage } = own;
  // Without its Django plugin or set-up of its own, pytest cannot run Django's tests.
  const suitsDjango = () => own.sets.providing(own.sets.all, "pytest-django") || content()?.value === "pytest";
  if (pytest && (!manage || suitsDjango())) return choose("pytest", "the project declares or configures it", pytest);
  if (manage) return choose("django-test", "a Django project with no other runner", { file: manage });
  const documented = firstOf(
    modules.length > 0 ? modelsOf(site, "test") : [],
    ({ run }) => run.runner ? choose(run.tool.id, "a guide runs it", run.leaf.evidence) : null,
  );
  const written = content();
  const named = modules.find((file) => basename(file).startsWith("test_"));
  return documented ?? (written && choose(written.value, "the tests are written for it", written.evidence)) ??
    (named ? choose("pytest", "the tests are named for it", { file: named }) : null);
}

/** The declared runner, unless the project's tasks and CI run only others. */
export const mainRunnerOf: (site: Site) => Fact<string> | null = oncePer((site: Site) => {
  const declared = byDeclaration(site);
  const runs = modelsOf(site, "test").filter(({ source }) => source !== "guide").map(({ run }) => run)
    .filter(({ tool }) => tool.id !== "runtests" || declared?.value !== "pytest");
  const run = runs.find(({ tool }) => tool.id === declared?.value) ?? runs.find(({ runner }) => runner);
  return run ? { value: run.tool.id, evidence: [run.leaf.evidence] } : declared;
});
