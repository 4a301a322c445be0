import { matchDependencies } from "../../catalog/match.ts";
import type { Plan } from "../../commands/plan.ts";
import type { Description } from "../../commands/workbench.ts";
import { command } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";
import type { Context, Project } from "../ecosystem.ts";
import { chooseManager } from "./manager.ts";
import type { HaskellFolder, TestSuite } from "./manifests.ts";
import { TOOLS } from "./tools.ts";

/** The flag with which a framework's test program picks tests by name. */
const NAME_FLAGS = new Map([["hspec", "--match"], ["tasty", "--pattern"]]);

function frameworkOf({ dependencies }: TestSuite): string | undefined {
  const used = matchDependencies(TOOLS, "haskell", dependencies).map(({ value }) => value);
  return TOOLS.find(({ id, category }) => category === "test-runner" && used.includes(id))?.id;
}

/** hspec-discover files the tests of `Shop.CartSpec` under `Shop.Cart`. */
function discoveredName(repo: Repo, { sources }: Project, file: string): string | null {
  const isDriver = (path: string): boolean =>
    /(?:^|\/)(?:Spec|Main)\.hs$/.test(path) && readManifestText(repo, path).includes("hspec-discover");
  const name = /^module +([\w.]{1,200})Spec\b/m.exec(readManifestText(repo, file))?.[1];
  return name && sources.testFiles.some(isDriver) ? `/${name}/` : null;
}

export function describe(
  context: Context,
  project: Project,
  folder: HaskellFolder,
  root: HaskellFolder,
  all: readonly HaskellFolder[],
): Description {
  const packages = all.filter(({ own }) => own);
  const covered = folder === root ? packages : [folder];
  const suites = covered.flatMap(({ own }) =>
    (own?.suites ?? []).map((suite) => ({ target: `${own?.name}:test:${suite.name}`, framework: frameworkOf(suite) }))
  );
  const framework = TOOLS.find(({ id }) => suites.some((suite) => suite.framework === id))?.id;

  /** In a member's folder, Cabal builds that package unasked and Stack builds them all. */
  function wholeTargets({ tool }: Plan): string[] {
    if (tool.id === "cabal") return folder === root ? ["all"] : [];
    return folder === root ? [] : ["."];
  }

  function narrow(plan: Plan): Plan | null {
    const { files = [], name, isTemplate } = plan.selection ?? {};
    const flag = NAME_FLAGS.get(framework ?? "");
    const isDiscoverable = framework === "hspec" && !isTemplate;
    const pattern = name ?? (isDiscoverable ? discoveredName(context.repo, project, files[0]) : null);
    if (!flag || pattern === null) return null;
    // Another framework's program would refuse the flag.
    const able = suites.filter((suite) => suite.framework === framework);
    const targets = able.length === suites.length ? wholeTargets(plan) : able.map(({ target }) => target);
    const option = plan.tool.id === "cabal"
      ? `--test-option=${flag}=${pattern}`
      : `--test-arguments=${flag}=${JSON.stringify(pattern)}`;
    return { ...plan, head: [...plan.job.call, ...targets], operands: [option] };
  }

  function refine(plan: Plan): Plan | null {
    const { kind, tool, job, selection } = plan;
    if (tool.category !== "package-manager") return plan;
    if (kind === "install") {
      return { ...plan, cwd: root.path, before: tool.id === "cabal" ? command(root.path, ["cabal", "update"]) : [] };
    }
    const whole = { ...plan, head: [...job.call, ...wholeTargets(plan)] };
    if (kind !== "test") return whole;
    if (suites.length === 0) return null;
    // Cabal's solver may leave the test suites out unless it is told.
    const flags = tool.id === "cabal" ? [["--enable-tests"]] : [];
    return selection ? narrow({ ...plan, flags }) : { ...whole, flags };
  }

  const hasStackFile = root.stackFile !== undefined;
  return {
    manager: chooseManager(context, root, packages),
    managerIsCertain: !hasStackFile,
    refine,
    testFramework: () => framework ? choose(framework, "a test suite depends on it", { file: folder.files[0] }) : null,
    objection: ({ tool, args }) =>
      tool.id === "stack" && !hasStackFile && !args.some((word) => word.startsWith("--"))
        ? "this project has no stack.yaml"
        : null,
  };
}
