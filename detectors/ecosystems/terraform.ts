// Terraform and OpenTofu, where they are the product. A folder of them beside an application makes no project.
import { KINDS } from "../commands/kinds.ts";
import type { Plan } from "../commands/plan.ts";
import type { Tool } from "../commands/tool.ts";
import type { Description } from "../commands/workbench.ts";
import { type Choice, choose } from "../core/facts.ts";
import { firstOf, unique } from "../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../core/manifest.ts";
import { basename, dirname } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { flagBeforeEach } from "../formats/flags.ts";
import { citeOffset, readUncommented } from "../formats/source-code.ts";
import { managerSetByHand } from "./describing.ts";
import type { Context, Ecosystem, Project, Unit } from "./ecosystem.ts";
import { NO_FLAGS } from "./row-parts.ts";

const CONFIGURATION = /\.(?:tf|tofu)$/;
const TEST_FILE = /\.(?:tf|tofu)test\.hcl$/;
const LOCKFILE = ".terraform.lock.hcl";
const PROVIDER = /^[ \t]{0,40}[\w-]{1,80} *= *\{([^{}]{0,400})\}/dgm;

/** The two programs take the same sub-commands. */
function programRow(id: string, name: string, program: string): Tool {
  const format = { call: [program, "fmt"], ensures: ["-recursive"], flags: NO_FLAGS };
  const select = { endings: [".tf", ".tofu", ".tfvars", ".tftest.hcl"] };
  return {
    id,
    name,
    category: "package-manager",
    programs: [program],
    isOnlyAtHome: true,
    jobs: {
      // With a backend, `init` needs an account and may move state.
      install: { call: [program, "init"], ensures: ["-backend=false"], flags: NO_FLAGS },
      test: {
        call: [program, "test"],
        warning: "unless they only plan or mock their providers, they create real, billable infrastructure",
        flags: { valued: ["-filter", "-test-directory"], keep: ["-test-directory"] },
        select: {
          endings: [".tftest.hcl", ".tofutest.hcl"],
          files: (paths) => flagBeforeEach("-filter", paths),
        },
      },
      typecheck: { call: [program, "validate"], flags: NO_FLAGS },
      format: { ...format, unless: ["-check"], select },
      lint: { ...format, needs: ["-check"], isMinor: true, select },
    },
  };
}

// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  programRow("terraform", "Terraform", "terraform"),
  programRow("opentofu", "OpenTofu", "tofu"),
  { id: "terraform-test", name: "Terraform tests", category: "test-runner" },
  { id: "tflint", name: "TFLint", category: "linter", isOnMachine: true, isOnlyAtHome: true, files: [".tflint.hcl"], programs: ["tflint", "terraform_tflint"], jobs: {
    lint: { call: ["tflint"], unless: ["--fix"], flags: { keep: ["--recursive"] } },
  } },
];

/** A file that only OpenTofu reads or writes. */
function fileOfOpenTofu(repo: Repo): string | null {
  const isItsLockfile = repo.has(LOCKFILE) && /^provider "[\w.]*opentofu/m.test(repo.text(LOCKFILE) ?? "");
  return isItsLockfile ? LOCKFILE : repo.find(".", [".opentofu-version", "*.tofu", "tests/*.tofutest.hcl"]);
}

function chooseManager(context: Context, { signals }: Project): Choice<string> {
  const { repo, usage } = context;
  const byHand = managerSetByHand(context, ["terraform", "opentofu"]);
  if (byHand) return byHand;
  const file = fileOfOpenTofu(repo);
  if (file) return choose("opentofu", "the file is its own", { file });
  const calls = [usage.ciCalls(), usage.docCalls()]
    .map((all) => all.filter(({ program }) => program === "terraform" || program === "tofu"))
    .find((own) => own.length > 0);
  return calls?.every(({ program }) => program === "tofu")
    ? choose("opentofu", "the project calls it alone", calls[0].evidence)
    : choose("terraform", "nothing shows OpenTofu", signals);
}

/** The module that a test file belongs to: it lies in that folder, or in its `tests`. */
function moduleOf(file: string): string {
  return basename(dirname(file)) === "tests" ? dirname(dirname(file)) : dirname(file);
}

function describe(context: Context, project: Project): Description {
  const hasRootModule = context.repo.namesIn(".").some((name) => CONFIGURATION.test(name));
  const tests = project.sources.testFiles.filter((file) => TEST_FILE.test(file));
  const testedModules = unique(tests.map(moduleOf));

  function refine(plan: Plan): Plan | null {
    const { kind, selection, flags } = plan;
    // In a folder with no configuration, or no test, these pass having done nothing.
    if (kind === "install" || kind === "typecheck") return hasRootModule ? plan : null;
    if (kind !== "test") return selection ? { ...plan, flags: flags.filter(([flag]) => flag !== "-recursive") } : plan;
    const isPointedAtTests = flags.length > 0 && tests.length > 0;
    const isAtTop = selection && !selection.isTemplate
      ? selection.files.every((file) => moduleOf(file) === ".")
      : testedModules.includes(".");
    return isAtTop || isPointedAtTests ? plan : null;
  }

  return {
    manager: chooseManager(context, project),
    borrowsTools: true,
    refine,
    warningFor: (kind) => KINDS[kind].runsTests ? "they may create real, billable infrastructure" : undefined,
    testFramework: () => tests.length > 0 ? choose("terraform-test", "it has such tests", { file: tests[0] }) : null,
  };
}

function providersIn(file: string, text: string): Dependency[] {
  return [...text.matchAll(PROVIDER)].flatMap(({ 1: body, indices }): Dependency[] => {
    const source = /\bsource *= *"(?:[\w.]+\/)?([\w-]+\/[\w-]+)"/.exec(body);
    if (!source) return [];
    const range = /\bversion *= *"([^"]*)"/.exec(body)?.[1] ?? null;
    const evidence = citeOffset(file, text, (indices?.[1]?.[0] ?? 0) + source.index);
    return [{ name: source[1], range, scope: "runtime", evidence }];
  });
}

function readUnit(repo: Repo): Unit {
  const settings = repo.namesIn(".").filter((name) => CONFIGURATION.test(name))
    .map((file) => ({ file, text: readUncommented(repo, file, "hcl") }))
    .filter(({ text }) => /^terraform *\{/m.test(text));
  const runtime = firstOf(settings, ({ file, text }): RuntimeNeed | null => {
    const found = /\brequired_version *= *"([^"\n]{1,80})"/.exec(text);
    const id = fileOfOpenTofu(repo) ? "opentofu" : "terraform";
    return found && { runtime: id, range: found[1], evidence: citeOffset(file, text, found.index) };
  });
  return {
    path: ".",
    name: null,
    manifests: settings.map(({ file }) => file),
    dependencies: settings.flatMap(({ file, text }) => providersIn(file, text)),
    runtimes: runtime ? [runtime] : [],
    describe,
  };
}

export const terraform: Ecosystem = {
  id: "terraform",
  page: "others",
  languages: ["terraform"],
  manifests: /(?!)/,
  tools: TOOLS,
  read: () => [],
  withoutManifest: readUnit,
};
