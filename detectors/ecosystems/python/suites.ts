// Corrects a direct call of each test runner for the project's layout.
import type { Plan } from "../../commands/plan.ts";
import { pathArg } from "../../core/command.ts";
import { unique } from "../../core/lists.ts";
import {
  basename,
  child,
  commonFolder,
  dirname,
  isWithin,
  join,
  relative,
  segmentsOf,
  selfAndParents,
} from "../../core/paths.ts";
import { programAsWritten } from "../../tasks/calls.ts";
import { pathsOf, pytestPlan, withFilesAs } from "./pytest.ts";
import { testModulesOf } from "./runner.ts";
import type { Site } from "./site.ts";

const NOISE_VARIABLES = /^(?:COV|PYTHON(?!PATH)|PIP_|UV_|TOX|CI$|FORCE_COLOR|PY_COLORS|COLUMNS$|PATH$|LANG$|LC_)/;
/** Of the variables that CI sets for a whole job, these say which settings or code the tests load. */
const SETTINGS_VARIABLES = /_SETTINGS(?:_MODULE)?$|_CONFIGURATION$|^PYTHONPATH$/;
const MOST_ROBOT_FILES = 200;

function variablesFor({ model }: Plan): Plan["env"] {
  const { env = {}, ambientEnv = {}, dynamic = [] } = model?.run.leaf ?? {};
  const settings = Object.entries(ambientEnv).filter(([name]) => SETTINGS_VARIABLES.test(name));
  return Object.fromEntries(
    [...settings, ...Object.entries(env)].filter(([name, value]) =>
      !NOISE_VARIABLES.test(name) && !dynamic.includes(value) && !value.startsWith("/")
    ),
  );
}

function unittestPlan(site: Site, written: Plan): Plan {
  const { cwd, selection, model } = written;
  const plan = { ...written, head: ["python", "-m", "unittest"] };
  const isPackage = (folder: string): boolean => site.context.repo.has(child(folder, "__init__.py"));
  // Discovery enters only packages, so it must start at the deepest folder on the way that is none.
  const startFor = (file: string): string =>
    selfAndParents(dirname(file)).find((folder) => folder === cwd || !isPackage(folder)) ?? cwd;
  const [file] = selection?.files ?? [];
  if (selection && file) {
    // As a dotted name, a plain folder called `test` loses to the standard library's package.
    if (selection.isTemplate || startFor(file) === cwd || basename(startFor(file)) === "tests") return plan;
    const where = ["-s", pathArg(cwd, dirname(file)), "-t", pathArg(cwd, startFor(file)), "-p", basename(file)];
    return { ...plan, operands: ["discover", ...where, ...plan.operands.slice(0, -1)] };
  }
  const modules = testModulesOf(site);
  const starts = unique(modules.map(startFor));
  const start = starts.find((folder) => /^tests?$/.test(basename(folder))) ?? starts[0] ?? cwd;
  const isSuffixed = modules.length > 0 && !modules.some((module) => basename(module).startsWith("test"));
  const options = [...(start === cwd ? [] : ["-s", pathArg(cwd, start)]), ...(isSuffixed ? ["-p", "*_test*.py"] : [])];
  const shown = model?.run.args[0] === "discover" && model.run.leaf.dynamic.length === 0 ? model.run.args : null;
  return { ...plan, operands: [...shown ?? (options.length > 0 ? ["discover", ...options] : []), ...plan.operands] };
}

/** Django names a module as it is imported: from the folder of the script, `top`, or else from the current one. */
function withDottedLabels(plan: Plan, top: string, cwd: string): string[] {
  return withFilesAs(
    plan,
    (file) => segmentsOf(relative(isWithin(top, file) ? top : cwd, file.replace(/\.py$/, ""))).join("."),
  );
}

function djangoPlan({ own }: Site, plan: Plan): Plan {
  const leaf = plan.model?.run.leaf;
  const cwd = leaf ? plan.cwd : dirname(own.manage ?? child(own.folder, "manage.py"));
  const script = leaf ? join(programAsWritten(leaf)) : "manage.py";
  const top = script.endsWith("manage.py") ? dirname(join(cwd, script)) : cwd;
  const { files = [], name, isTemplate } = plan.selection ?? {};
  // Django takes no file, so the template for a name searches every module.
  const lacksFile = files.length === 0 || (isTemplate && name !== undefined);
  const labels = withDottedLabels(plan, top, cwd).filter((word) => !lacksFile || !files.includes(word));
  // Discovery starts in the current folder.
  const everything = top === cwd || !lacksFile ? [] : [pathArg(cwd, top)];
  return {
    ...plan,
    cwd,
    head: ["python", ...(script.endsWith("manage.py") ? [script] : ["-m", "django"]), "test"],
    operands: [...labels, ...everything],
  };
}

function behavePlan({ context: { repo } }: Site, plan: Plan): Plan {
  const { cwd } = plan;
  if (plan.selection?.files.length) return plan;
  const steps = [...repo.foldersUnder(cwd)].find(({ path }) => basename(path) === "steps");
  const base = steps ? dirname(steps.path) : child(cwd, "features");
  return { ...plan, operands: [...plan.operands, ...(base === child(cwd, "features") ? [] : [pathArg(cwd, base)])] };
}

function robotPlan(site: Site, plan: Plan): Plan {
  const { repo } = site.context;
  const { cwd, model } = plan;
  if (plan.selection?.files.length) return plan;
  const shown = model && model.source !== "guide" ? pathsOf(site, model.run) : [];
  const suites = [...repo.filesUnder(cwd)].filter((file) => file.endsWith(".robot")).slice(0, MOST_ROBOT_FILES)
    .filter((file) => /^\*+ ?(?:test cases?|tasks?)/im.test(repo.text(file) ?? ""));
  const targets = shown.length > 0 ? shown : [pathArg(cwd, commonFolder(suites) ?? cwd)];
  return { ...plan, operands: [...plan.operands, ...targets] };
}

function scriptPlan({ context: { repo } }: Site, plan: Plan): Plan | null {
  const script = plan.model && join(programAsWritten(plan.model.run.leaf));
  const file = script && repo.find(plan.cwd, [script]);
  if (!script || !file) return null;
  const text = repo.text(file) ?? "";
  const handsLabelsOn = /execute_from_command_line|\.run_tests\(/.test(text) && /sys\.argv\[1|parse_\w*args/.test(text);
  if (plan.selection && !handsLabelsOn) return null;
  return { ...plan, head: ["python", script], operands: withDottedLabels(plan, dirname(file), plan.cwd) };
}

const PLANNERS = new Map<string, (site: Site, plan: Plan) => Plan | null>([
  ["pytest", pytestPlan],
  ["unittest", unittestPlan],
  ["django-test", djangoPlan],
  ["behave", behavePlan],
  ["robot", robotPlan],
  ["runtests", scriptPlan],
]);

export function suitePlan(site: Site, plan: Plan): Plan | null {
  return PLANNERS.get(plan.tool.id)?.(site, { ...plan, env: variablesFor(plan) }) ?? null;
}
