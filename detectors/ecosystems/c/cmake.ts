// CMake projects. Every command configures first, since a fresh clone has no build folder and CTest builds nothing.
import type { Kind } from "../../commands/kinds.ts";
import type { Plan } from "../../commands/plan.ts";
import type { Description } from "../../commands/workbench.ts";
import { type Command, command, pathArg } from "../../core/command.ts";
import { firstOf, maxBy } from "../../core/lists.ts";
import type { Dependency, RuntimeNeed } from "../../core/manifest.ts";
import { once } from "../../core/memo.ts";
import { child, depthOf, dirname, join, relative } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readCMake, type Statement } from "../../formats/cmake.ts";
import type { Leaf } from "../../tasks/follow.ts";
import type { Context, Project, Unit } from "../ecosystem.ts";
import { everydayPresets } from "./cmake-presets.ts";
import { findSuite, patternsFor, type Suite } from "./cmake-tests.ts";
import { describeBuild } from "./describe.ts";
import { declaredDependencies, provisionFor, VCPKG_TOOLCHAIN } from "./packages.ts";
import { buildFolderIn, isDrivenByPython, outermost, submoduleStep } from "./project.ts";

const STANDARDS = new Map([["CMAKE_CXX_STANDARD", "cpp"], ["CMAKE_C_STANDARD", "c"]]);

function runtimesIn(statements: readonly Statement[]): RuntimeNeed[] {
  return statements.flatMap(({ name, args, evidence }) => {
    const version = /^\d+(?:\.\d+)*/.exec(args[1]?.text ?? "")?.[0];
    if (version && name === "cmake_minimum_required") return [{ runtime: "cmake", range: `>=${version}`, evidence }];
    const runtime = name === "set" && STANDARDS.get(args[0]?.text);
    return version && runtime ? [{ runtime, range: version, evidence }] : [];
  });
}

function packagesIn(statements: readonly Statement[]): Dependency[] {
  return statements.filter(({ name, args }) =>
    (name === "find_package" || name === "fetchcontent_declare") && /^[\w-]+$/.test(args[0]?.text ?? "")
  ).map(({ args, evidence }) => {
    const range = /^\d[\d.]*$/.test(args[1]?.text ?? "") ? `>=${args[1].text}` : null;
    return {
      name: args[0].text,
      range,
      scope: args.some(({ text }) => text === "REQUIRED") ? "runtime" : "optional",
      evidence,
    };
  });
}

function declaresProject(repo: Repo, folder: string): boolean {
  const file = child(folder, "CMakeLists.txt");
  return repo.has(file) && readCMake(repo, file).some(({ name }) => name === "project");
}

function describe(context: Context, project: Project): Description {
  const { repo } = context;
  const { path, unit } = project;
  const buildFolder = buildFolderIn(repo, path);
  const presets = once(() => everydayPresets(repo, path));
  // Some projects keep their tests in a project of their own, which includes the library.
  const suite = once(() =>
    firstOf(
      [path, ...["test", "tests"].map((name) => child(path, name))],
      (source) =>
        source === path || declaresProject(repo, source) && !mentions(source)
          ? findSuite(repo, source, unit.name ?? "", presets()?.settings ?? new Map())
          : null,
    )
  );
  const mentions = (folder: string): boolean =>
    readCMake(repo, unit.manifests[0]).some(({ name, args }) =>
      name === "add_subdirectory" && join(path, args[0]?.text ?? "") === folder
    );

  /** Where a build goes, and the preset that says so. */
  function placeOf(tests: Suite | null): { folder: string; preset: ReturnType<typeof presets> } {
    const isApart = tests !== null && tests.source !== path;
    return isApart ? { folder: `${buildFolder}/test`, preset: null } : { folder: buildFolder, preset: presets() };
  }

  function configuring(tests: Suite | null, ...more: string[]): Command {
    const { folder, preset } = placeOf(tests);
    const { before, flags } = provisionFor(context, path, folder);
    const place = preset
      ? ["--preset", preset.configure]
      : ["-S", pathArg(path, tests?.source ?? path), "-B", folder, ...flags];
    const argv = ["cmake", ...place, ...tests?.flags ?? [], ...more];
    return [...submoduleStep(repo, path), ...preset ? [] : before, {
      cwd: path,
      env: {},
      argv,
      expanded: [VCPKG_TOOLCHAIN],
    }];
  }

  function building(tests: Suite | null): string[] {
    const { folder, preset } = placeOf(tests);
    return ["cmake", "--build", ...preset ? ["--preset", preset.build] : [folder]];
  }

  function testing(plan: Plan, tests: Suite): Plan | null {
    const { selection } = plan;
    const before = configuring(tests);
    if (tests.target) {
      return selection ? null : { ...plan, before, head: building(tests), flags: [["--target", tests.target]] };
    }
    const { folder, preset } = placeOf(tests);
    const tested = maxBy(tests.testedFolders, (other) => -depthOf(other)) as string;
    const place = preset ? ["--preset", preset.test] : ["--test-dir", join(folder, relative(tests.source, tested))];
    const isByFile = selection && !selection.isTemplate && selection.name === undefined;
    return {
      ...plan,
      before: [...before, ...command(path, building(tests))],
      flags: [place, ...plan.flags],
      operands: isByFile
        ? ["-R", selection.files.flatMap((file) => patternsFor(repo, tests, file)).join("|")]
        : plan.operands,
    };
  }

  function refine(plan: Plan): Plan | null {
    if (plan.kind === "build") return { ...plan, before: configuring(null), head: building(null) };
    const tests = suite();
    if (plan.kind === "test") return tests && testing(plan, tests);
    const steps = configuring(tests?.source === path ? tests : null);
    return { ...plan, before: steps.slice(0, -1), head: steps[steps.length - 1].argv };
  }

  /** A Makefile beside CMakeLists.txt is either a front end, or an older build with tests of its own. */
  function obstacleAmong(leaves: readonly Leaf[], kind: Kind): string | null {
    const isRivalled = kind === "build" ||
      (kind === "test" && (suite() !== null || leaves.some(({ program }) => program === "ctest")));
    const configures = leaves.some(({ program, args }) =>
      program === "cmake" && args[0] !== "--build" && args[0] !== "-E"
    );
    return isRivalled && !configures ? "it does not configure the CMake build" : null;
  }

  const common = describeBuild(repo, project, {
    refine,
    compileCommands: () => ({
      steps: presets()
        ? configuring(null, "-B", buildFolder, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        : configuring(null, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"),
      folder: buildFolder,
    }),
  });
  return {
    ...common,
    obstacleAmong,
    start: (step, plan) => common.start?.({ ...step, expanded: [VCPKG_TOOLCHAIN] }, plan) ?? null,
    collects(_, file) {
      const tests = suite();
      return tests !== null && patternsFor(repo, tests, file).length > 0;
    },
    conventions: () => ({ configFiles: [...unit.manifests, repo.find(path, ["CMakePresets.json"]) ?? []].flat() }),
  };
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  // A file that declares no project is a part of a build that begins elsewhere.
  const isWhole = (file: string): boolean => dirname(file) === "." || declaresProject(repo, dirname(file));
  return outermost(manifests).filter(isWhole).flatMap((file): Unit[] => {
    const path = dirname(file);
    const statements = readCMake(repo, file);
    const written = statements.find(({ name }) => name === "project")?.args[0]?.text;
    const name = written && !written.includes("$") ? written : null;
    if (isDrivenByPython(repo, path) && !findSuite(repo, path, name ?? "", new Map())) return [];
    return [{
      path,
      name,
      manifests: [file],
      dependencies: [...declaredDependencies(repo, path), ...packagesIn(statements)],
      runtimes: runtimesIn(statements),
      describe,
    }];
  });
}
