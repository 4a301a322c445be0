// Bazel workspaces. One may be the real build beside a go.mod or a pom.xml, or only an offer to Bazel's users.
import { findCiSystems } from "../../catalog/ci.ts";
import type { Plan } from "../../commands/plan.ts";
import type { Description } from "../../commands/workbench.ts";
import { choose } from "../../core/facts.ts";
import { firstOf, groupBy, unique } from "../../core/lists.ts";
import { pathMatcher } from "../../core/glob.ts";
import type { Dependency } from "../../core/manifest.ts";
import { once } from "../../core/memo.ts";
import { dirname, isWithin, relative, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";
import { citeOffset, stringLiterals, withoutComments } from "../../formats/source-code.ts";
import type { Unit } from "../ecosystem.ts";

interface Rule {
  readonly kind: string;
  readonly name: string | undefined;
  readonly args: string;
}

const BUILD_FILES = ["BUILD.bazel", "BUILD"];
const IS_GUIDE = /^(?:readme|contributing|agents|claude|develop\w*|building)\b/i;
const CALLS_BAZEL = /\bbazel(?:isk)? (?:-\S{1,80} ){0,4}(?:test|build|coverage)\b/;
const CALLS_ANOTHER_BUILD =
  /\b(?:go test|cargo test|swift test|(?:npm|pnpm|yarn) (?:run )?test|cmake -|cmake \.|ctest|meson (?:setup|test)|pytest|tox|mvnw? |gradlew |sbt |make (?:test|check))/;
const TEST_FRAMEWORKS = ["googletest", "catch2"];

function textOf(repo: Repo, file: string): string {
  return withoutComments(readManifestText(repo, file), "hash");
}

/** The calls that begin a line of a BUILD file, also in a comprehension. */
function rulesIn(repo: Repo, file: string): Rule[] {
  return textOf(repo, file).split(/^[ []{0,8}(?=\w+\()/m).map((args) => (
    { kind: args.split("(", 1)[0], name: /\bname *= *"([^"\n]+)"\s*[,)]/.exec(args)?.[1], args }
  ));
}

function isTest({ kind }: Rule): boolean {
  // `build_test` only shows that something builds.
  return /tests?(?:_suite)?$/i.test(kind) && kind !== "build_test";
}

/** The labels of the tests that are built from a file. */
function targetsOf(repo: Repo, root: string, file: string): string[] {
  const buildFile = firstOf(selfAndParents(dirname(file)), (folder) => repo.find(folder, BUILD_FILES));
  if (!buildFile || !isWithin(root, buildFile)) return [];
  const [folder, path] = [relative(root, dirname(buildFile)), relative(dirname(buildFile), file)];
  const label = (name: string): string => `//${folder === "." ? "" : folder}:${name}`;
  return rulesIn(repo, buildFile).filter(isTest).flatMap(({ kind, name, args }) => {
    const sources = stringLiterals(/\b(?:srcs|tests) *=([^\]]*)/.exec(args)?.[1] ?? "");
    if (!pathMatcher(sources)(path)) return [];
    // A macro may give its targets any names.
    return [label(name && kind.endsWith("_test") ? name : "all")];
  });
}

function describe(repo: Repo, { path, dependencies }: Pick<Unit, "path" | "dependencies">): Description {
  const hasTests = once(() =>
    BUILD_FILES.flatMap((name) => repo.named(name)).some((file) =>
      isWithin(path, file) && rulesIn(repo, file).some(isTest)
    )
  );
  function refine(plan: Plan): Plan | null {
    const { kind, selection, operands } = plan;
    if (kind === "test" && !hasTests()) return null;
    if (kind !== "test" || !selection) return plan;
    const filter = operands.filter((word) => word.startsWith("--test_filter="));
    if (selection.isTemplate) {
      return { ...plan, selection: { ...selection, files: ["<target>"] }, operands: [...filter, "<target>"] };
    }
    const targets = unique(selection.files.flatMap((file) => targetsOf(repo, path, file)));
    return { ...plan, operands: [...filter, ...targets.length > 0 ? targets : ["//..."]] };
  }
  return {
    managerIsCertain: false,
    refine,
    collects: (_, file) => targetsOf(repo, path, file).length > 0,
    testFramework: () =>
      firstOf(
        dependencies,
        ({ name, evidence }) =>
          TEST_FRAMEWORKS.includes(name) ? choose(name, "the project depends on it", evidence) : null,
      ),
  };
}

/** Whether the guides and CI build with Bazel, and test with nothing else. */
function isTheRealBuild(repo: Repo, path: string): boolean {
  const files = [
    ...repo.namesIn(".").filter((name) => IS_GUIDE.test(name)),
    ...findCiSystems(repo).flatMap(({ evidence }) => evidence.map(({ file }) => file)),
  ];
  const texts = files.map((file) => repo.text(file) ?? "");
  const isUsed = repo.find(path, [".bazelci/presubmit.yml"]) !== null || texts.some((text) => CALLS_BAZEL.test(text));
  return isUsed && !texts.some((text) => CALLS_ANOTHER_BUILD.test(text));
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const byFolder = groupBy(manifests, dirname);
  // A workspace inside another is nearly always a test of it or an example.
  const isOutermost = (path: string): boolean => !selfAndParents(path).slice(1).some((folder) => byFolder.has(folder));
  return [...byFolder].filter(([path]) => isOutermost(path)).map(([path, files]): Unit => {
    const [file] = files;
    const text = textOf(repo, file);
    const dependencies = [...text.matchAll(/^bazel_dep\(([^()]{0,400})\)/gm)].flatMap(
      ({ 1: args, index }): Dependency[] => {
        const [name, range = null] = [/\bname *= *"([^"]+)"/, /\bversion *= *"([^"]+)"/].map((field) =>
          field.exec(args)?.[1]
        );
        const scope = /dev_dependency *= *True/.test(args) ? "dev" : "runtime";
        return name ? [{ name, range, scope, evidence: citeOffset(file, text, index) }] : [];
      },
    );
    return {
      path,
      name: /^(?:module|workspace)\(\s*name *= *"([^"\n]+)"/m.exec(text)?.[1] ?? null,
      manifests: files,
      dependencies,
      standing: isTheRealBuild(repo, path) ? "main" : "side",
      describe: () => describe(repo, { path, dependencies }),
    };
  });
}
