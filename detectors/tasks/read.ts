import { findCiSystems } from "../catalog/ci.ts";
import { LIMITS } from "../core/limits.ts";
import { sortedIncludes } from "../core/lists.ts";
import { once } from "../core/memo.ts";
import { basename, child, dirname, isOutside, join } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { Call, SeenCall, Target, Usage } from "../core/usage.ts";
import { flagValues, positionals } from "../formats/flags.ts";
import { callsIn } from "./calls.ts";
import { readDocCalls } from "./docs.ts";
import { isRelease } from "./effects.ts";
import { type Recipe, type RecipeReader, TASK_RUNNERS } from "./task-runners.ts";

type RecipeBook = ReadonlyMap<string, Recipe>;

async function recipeReaders(
  repo: Repo,
  projectFolders: readonly string[],
): Promise<Map<Target["runner"], RecipeReader>> {
  // Targets are run from the top, from a project's folder, or one folder below those.
  const folders = [".", ...projectFolders].flatMap((folder) => [folder, ...repo.foldersIn(folder)]);
  const present = TASK_RUNNERS.filter(({ files }) =>
    folders.some((folder) => files.some((name) => sortedIncludes(repo.namesIn(folder), name)))
  );
  return new Map(await Promise.all(present.map(async ({ id, load }) => [id, (await load()).readRecipes] as const)));
}

/** The repository's shell script that a call starts, if it does. */
function scriptOf(repo: Repo, { program, args, argv, cwd }: Call): string | null {
  const viaShell = /^(?:ba|z|da)?sh$/.test(program);
  const word = viaShell ? positionals(args, ["-o", "-c"])[0] : argv[argv.length - args.length - 1];
  if (cwd === null || !word || (!viaShell && !word.includes("/")) || /^(?:gradlew|mvnw)$/.test(basename(word))) {
    return null;
  }
  const path = join(cwd, word);
  if (isOutside(path) || !repo.has(path)) return null;
  return viaShell || path.endsWith(".sh") || /^#![^\n]{0,40}\b(?:ba|z)?sh\b/.test(repo.text(path) ?? "") ? path : null;
}

/** Reads how the repository is run. Only CI files are parsed up front. */
export async function readUsage(repo: Repo, projectFolders: readonly string[] = []): Promise<Usage> {
  const systems = findCiSystems(repo);
  const [jobs, readers] = await Promise.all([
    systems.length > 0 ? import("./ci.ts").then(({ readJobs }) => readJobs(repo, systems)) : [],
    recipeReaders(repo, projectFolders),
  ]);
  const books = new Map<string, RecipeBook>();

  function bookOf(runner: Target["runner"], folder: string): RecipeBook {
    const key = child(folder, runner);
    if (!books.has(key)) {
      const file = repo.find(folder, TASK_RUNNERS.find(({ id }) => id === runner)?.files ?? []);
      books.set(key, (file && readers.get(runner)?.(repo, file)) || new Map());
    }
    return books.get(key) as RecipeBook;
  }

  /** `seen` holds the recipes and scripts already followed: each is run through once, which also ends cycles. */
  function followRecipe(book: RecipeBook, name: string, seen: Set<unknown>, depth: number): SeenCall[] {
    const recipe = book.get(name);
    if (!recipe || seen.has(recipe) || isTooDeep(depth, recipe)) return [];
    seen.add(recipe);
    return [
      ...recipe.needs.flatMap((needed) => followRecipe(book, needed, seen, depth + 1)),
      ...recipe.calls().flatMap((call) => [call, ...expand(call, seen, depth + 1)]),
    ];
  }

  function isTooDeep(depth: number, { evidence }: Pick<SeenCall, "evidence">): boolean {
    const isPast = depth > LIMITS.scriptChain;
    if (isPast) repo.note(`calls past the limit of ${LIMITS.scriptChain} in a chain were not followed`, evidence);
    return isPast;
  }

  function expand(call: Call, seen = new Set<unknown>(), depth = 0): SeenCall[] {
    const runner = TASK_RUNNERS.find(({ id }) => id === call.program);
    if (runner && call.cwd !== null) {
      const book = bookOf(runner.id, join(call.cwd, ...flagValues(call.args, ...runner.folderFlags)));
      const names = positionals(call.args, runner.folderFlags).filter((word) => !word.includes("="));
      return (names.length > 0 ? names : [...book.keys()].slice(0, 1))
        .flatMap((name) => followRecipe(book, name, seen, depth));
    }
    const file = scriptOf(repo, call);
    if (!file || seen.has(file) || isTooDeep(depth, { evidence: { file } })) return [];
    seen.add(file);
    // The usual first line of a script that wants to know where it is.
    const text = (repo.text(file) ?? "").replace(
      /\$\(dirname "?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\)/g,
      () => call.cwd === "." ? dirname(file) : "$0",
    );
    return callsIn(text, call.cwd, (_, offset) => ({ file, line: offset + 1 }))
      .flatMap((inner) => [inner, ...expand(inner, seen, depth + 1)]);
  }

  return {
    jobs,
    ciCalls: once(() => {
      const [direct, seen] = [jobs.flatMap((job) => job.calls), new Set<unknown>()];
      return [...direct, ...direct.flatMap((call) => expand(call, seen)).filter((call) => !isRelease(call))];
    }),
    docCalls: once(() => readDocCalls(repo)),
    targetsIn: (folder) =>
      [...readers.keys()].flatMap((runner) => {
        const book = bookOf(runner, folder);
        return [...book].filter(([, recipe]) => !recipe.isUnsuitable).map(([name, { evidence }]): Target => (
          { runner, name, folder, evidence, calls: () => followRecipe(book, name, new Set(), 0) }
        ));
      }),
    expand: (call) => expand(call),
  };
}
