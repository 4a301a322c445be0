// C and C++ that only a Makefile builds. The engine finds its `test` and `build` targets as it does any project's;
// this adds what is the custom in C: the default goal builds, `check` tests, and the Makefile may lie with the sources.
import type { Plan } from "../../commands/plan.ts";
import { runsOf } from "../../commands/run.ts";
import type { Description } from "../../commands/workbench.ts";
import { command } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { basename, dirname, segmentsOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";
import type { TaskBook } from "../../tasks/book.ts";
import { isIdle } from "../../tasks/effects.ts";
import type { Leaf } from "../../tasks/follow.ts";
import type { Context, Project, Sources, Unit } from "../ecosystem.ts";
import { describeBuild } from "./describe.ts";
import { declaredDependencies } from "./packages.ts";
import { submoduleStep } from "./project.ts";

const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
const TEST_TARGETS = ["test", "tests", "check", "run-tests", "run_tests", "runtests"];
/** Default goals that do not build, or do more. */
const NO_BUILDS = ["help", "usage", "install", "clean", "run", "test", "check"];
const COMPILER = /^(?:\$[({])?(?:g?cc|[gc]\+\+|cxx|clang(?:\+\+)?|ar|ranlib|ld)(?:-\d+)?[)}]?$/i;
const CATCH_ALL = /^(?:\.DEFAULT|%) ?::?\s*\n\t.*\$[({]MAKE/m;
const CHECKERS = ["cppcheck", "cpplint", "scan-build", "splint", "shellcheck", "codespell"];

function compiles({ program, args }: Leaf): boolean {
  return COMPILER.test(program) || (program.includes("$") && args.includes("-o"));
}

function describe(context: Context, project: Project): Description {
  const { repo, usage } = context;
  const [makefile] = project.unit.manifests;
  const folder = dirname(makefile);
  const makeBookIn = (path: string): TaskBook | undefined =>
    usage.sharedBooksIn(path).find(({ runner }) => runner === "Make");
  const isConfigured = repo.has("configure");
  const isCheck = (leaf: Leaf): boolean =>
    CHECKERS.includes(leaf.program) || runsOf(context, leaf).some(({ kind }) => kind === "lint");
  const runsAProgram = (leaves: readonly Leaf[]): boolean =>
    leaves.some((leaf) => !isIdle(leaf) && !compiles(leaf) && !isCheck(leaf));

  /** The Makefile's own targets, then those of the folders to which a catch-all rule hands every goal. */
  function booksReached(): TaskBook[] {
    const text = readManifestText(repo, makefile);
    const named = CATCH_ALL.test(text) ? text.split(/[^\w.-]+/) : [];
    return [folder, ...repo.foldersIn(folder).filter((path) => named.includes(basename(path)))]
      .flatMap((path) => makeBookIn(path) ?? []);
  }

  function goalsFor({ kind }: Plan): string[] | null {
    const books = booksReached();
    const [book] = books;
    if (!book) return null;
    const runsTests = (name: string): boolean => books.some((other) => runsAProgram(usage.followTask(other, name)));
    if (kind === "test") return firstOf(TEST_TARGETS, (name) => runsTests(name) ? [name] : null);
    const [first] = book.names();
    return NO_BUILDS.includes(first) ? firstOf(["all", "build"], (name) => book.task(name) && [name]) : [];
  }

  function refine(plan: Plan): Plan | null {
    if (plan.kind === "install") return isConfigured ? plan : null;
    const goals = goalsFor(plan);
    const before = isConfigured ? command(".", ["./configure"]) : [];
    return goals && { ...plan, before, cwd: folder, head: ["make", ...goals] };
  }

  return {
    ...describeBuild(repo, project, { refine }),
    obstacleAmong: (leaves, kind) => kind === "test" && !runsAProgram(leaves) ? "it only compiles the tests" : null,
    needsBuild: (kind) => kind === "test" && isConfigured,
    setup() {
      const steps = submoduleStep(repo, ".");
      return steps.length > 0 ? choose(steps, "a fresh clone lacks the submodules", { file: ".gitmodules" }) : null;
    },
  };
}

export function read(repo: Repo, { codeSample }: Sources): Unit | null {
  const [top] = segmentsOf(dirname(codeSample[0] ?? "."));
  const isAllInTop = top !== undefined && codeSample.every((file) => file.startsWith(`${top}/`));
  const file = repo.find(".", MAKEFILES) ?? (isAllInTop ? repo.find(top, MAKEFILES) : null);
  return file
    ? { path: ".", name: null, manifests: [file], dependencies: declaredDependencies(repo, "."), describe }
    : null;
}
