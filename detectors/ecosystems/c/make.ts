// C and C++ that only a Makefile builds. The engine finds its `test` and `build` targets as it does any project's;
// this adds what is the custom in C: the default goal builds, `check` tests, and the Makefile may lie with the
// sources or the tests.
import type { Plan } from "../../commands/plan.ts";
import { runsOf } from "../../commands/run.ts";
import type { Description } from "../../commands/workbench.ts";
import { command } from "../../core/command.ts";
import { choose } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { basename, dirname, join, segmentsOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";
import type { TaskBook } from "../../tasks/book.ts";
import { isIdle } from "../../tasks/effects.ts";
import type { Leaf } from "../../tasks/follow.ts";
import { MAKEFILES } from "../../tasks/runners/registry.ts";
import type { Context, Project, Sources, Unit } from "../ecosystem.ts";
import { describeBuild } from "./describe.ts";
import { declaredDependencies } from "./packages.ts";
import { submoduleStep } from "./project.ts";

const TEST_FOLDERS = ["test", "tests"];
/** Where a project that ships several builds keeps the one for Make. */
const MAKE_FOLDER = /^(?:(?:projects?|builds?)\/)?(?:g?make2?|unix|linux)$/;
const TEST_TARGETS = ["test", "tests", "check", "run-tests", "run_tests", "runtests"];
/** Default goals that do not build, or do more. */
const NO_BUILDS = ["help", "usage", "install", "clean", "run", "test", "check"];
const COMPILER = /^(?:\$[({])?(?:g?cc|[gc]\+\+|cxx|clang(?:\+\+)?|ar|ranlib|ld)(?:-\d+)?[)}]?$/i;
const CATCH_ALL = /^(?:\.DEFAULT|%) ?::?\s*\n\t.*\$[({]MAKE/m;
const CHECKERS = ["scan-build", "splint", "shellcheck", "codespell"];

function compiles({ program, args }: Leaf): boolean {
  return COMPILER.test(program) || (program.includes("$") && args.includes("-o"));
}

/** In C the runner is a program that the Makefile has just built. */
function isTestProgram(repo: Repo, { argv: [path], cwd, via }: Leaf): boolean {
  return via.length > 0 && cwd !== null && /^[\w.-]+(?:\/[\w.-]+)+$/.test(path) && /test/i.test(path) &&
    !repo.has(join(cwd, path));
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

  function buildGoals(): string[] | null {
    const book = TEST_FOLDERS.includes(folder) ? undefined : makeBookIn(folder);
    if (!book) return null;
    const [first] = book.names();
    return NO_BUILDS.includes(first) ? firstOf(["all", "build"], (name) => book.task(name) && [name]) : [];
  }

  function testGoalIn(books: readonly TaskBook[], names: readonly string[]): string | undefined {
    return names.find((name) => books.some((book) => runsAProgram(usage.followTask(book, name))));
  }

  /** The tests' own Makefile usually links what the project's has built. */
  function testingApart(plan: Plan): Plan | null {
    const goals = buildGoals();
    const before = [...plan.before, ...goals ? command(folder, ["make", ...goals]) : []];
    return firstOf(TEST_FOLDERS, (cwd) => {
      const book = makeBookIn(cwd);
      const goal = book && testGoalIn([book], [...TEST_TARGETS, "run", "all"]);
      return goal ? { ...plan, before, cwd, head: ["make", goal] } : null;
    });
  }

  function refine(written: Plan): Plan | null {
    if (written.kind === "install") return isConfigured ? written : null;
    const plan = { ...written, cwd: folder, before: isConfigured ? command(".", ["./configure"]) : [] };
    if (plan.kind === "test") {
      const goal = testGoalIn(booksReached(), TEST_TARGETS);
      return goal ? { ...plan, head: ["make", goal] } : testingApart(plan);
    }
    const goals = buildGoals();
    return goals && { ...plan, head: ["make", ...goals] };
  }

  return {
    ...describeBuild(repo, project, { refine }),
    standsFor: (leaf) => isTestProgram(repo, leaf) ? { call: ["make", "test"], length: leaf.args.length + 1 } : null,
    obstacleAmong(leaves, kind) {
      if (kind === "check" && !leaves.some(isCheck)) return "it only runs the tests";
      return kind === "test" && !runsAProgram(leaves) ? "it only compiles the tests" : null;
    },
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
  const ofMake = repo.named("Makefile").map(dirname).filter((folder) => MAKE_FOLDER.test(folder));
  const file = firstOf(
    [".", ...isAllInTop ? [top] : [], ...ofMake, ...TEST_FOLDERS],
    (path) => repo.find(path, MAKEFILES),
  );
  return file
    ? { path: ".", name: null, manifests: [file], dependencies: declaredDependencies(repo, "."), describe }
    : null;
}
