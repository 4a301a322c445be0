// Xcode projects and workspaces, with or without CocoaPods.
import type { Description } from "../../commands/workbench.ts";
import { pickBest } from "../../core/comparisons.ts";
import { choose } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import { maxBy, unique } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";
import { oncePerKey } from "../../core/memo.ts";
import { basename, child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";

import { readManifestText } from "../../formats/document.ts";
import { flagValues } from "../../formats/flags.ts";
import { citeOffset, withoutComments } from "../../formats/source-code.ts";
import { readXml } from "../../formats/xml.ts";
import type { Context, Project, Unit } from "../ecosystem.ts";

import { frameworkOf, identifiersIn, type Platform, type Scheme, withScheme } from "./testing.ts";

interface Target {
  readonly name: string;
  /** The end of its product type: `application`, `framework`, `unit-test`. */
  readonly type: string;
}

const PLATFORMS: readonly (readonly [Platform, sdk: string, inName: RegExp])[] = [
  ["iOS", "iphoneos", /iOS|iPhone/],
  ["macOS", "macosx", /mac|OS ?X/i],
  ["tvOS", "appletvos", /tvOS|\bTV\b/],
  ["watchOS", "watchos", /watch/i],
  ["visionOS", "xros", /vision/i],
];

/** A large application's project file is far longer than a manifest. */
export function projectText(repo: Repo, file: string): string {
  return repo.text(file, LIMITS.lockfileBytes) ?? "";
}

function stemOf(path: string): string {
  return basename(path).replace(/\.\w+$/, "");
}

function targetsIn(text: string): Target[] {
  return text.split("isa = PBXNativeTarget;").slice(1).flatMap((section) => {
    const name = /^\s{1,8}name = "?([^";\n]+)/m.exec(section)?.[1];
    const type = /productType = "[\w.-]*\.([\w-]+)"/.exec(section)?.[1];
    return name && type ? [{ name, type }] : [];
  });
}

function platformOf(text: string, scheme: string): Platform {
  const named = PLATFORMS.find(([, , inName]) => inName.test(scheme));
  const built = PLATFORMS.filter(([, sdk]) => text.includes(`SDKROOT = ${sdk};`));
  if (named && (built.includes(named) || scheme.includes(named[0]))) return named[0];
  return built[0]?.[0] ?? (/SUPPORTED_PLATFORMS = [^;\n]{0,80}iphone|IPHONEOS_DEPLOY/.test(text) ? "iOS" : "macOS");
}

/** The targets that a scheme tests, itself or through its test plans. */
function testedBy(repo: Repo, folder: string, file: string): string[] {
  const scheme = readXml(repo, file);
  const direct = scheme.all("TestAction", "Testables", "TestableReference")
    .filter((testable) => testable.attribute("skipped") !== "YES")
    .flatMap((testable) => testable.all("BuildableReference")[0]?.attribute("BlueprintName") ?? []);
  const planned = scheme.all("TestAction", "TestPlans", "TestPlanReference").flatMap((element) => {
    const path = repo.find(folder, [(element.attribute("reference") ?? "").replace("container:", "")]);
    const plan = (path && repo.text(path)) ?? "";
    return [...(plan.split('"testTargets"')[1] ?? "").matchAll(/"name" ?: ?"([^"\n]+)"/g)].map(([, name]) => name);
  });
  return unique([...direct, ...planned]);
}

/** CocoaPods builds only through the workspace, which `pod install` makes if it is not committed. */
function containerOf(repo: Repo, bundle: string): string {
  const folder = dirname(bundle);
  const workspace = [folder, dirname(folder)].flatMap((path) => repo.foldersIn(path)).find((path) =>
    path.endsWith(".xcworkspace") && repo.text(child(path, "contents.xcworkspacedata"))?.includes(basename(bundle))
  );
  return workspace ?? (repo.has(child(folder, "Podfile")) ? bundle.replace(/xcodeproj$/, "xcworkspace") : bundle);
}

function mainScheme({ repo, usage }: Context, file: string, isForTests: boolean): Scheme | null {
  const [bundle, text] = [dirname(file), projectText(repo, file)];
  const [folder, container, targets] = [dirname(bundle), containerOf(repo, bundle), targetsIn(text)];
  const shared = unique([bundle, container]).flatMap((path) => {
    const schemes = child(path, "xcshareddata/xcschemes");
    return repo.namesIn(schemes).filter((name) => name.endsWith(".xcscheme"))
      .map((name) => ({ name: stemOf(name), testTargets: testedBy(repo, folder, child(schemes, name)) }));
  });
  // Xcode makes a scheme for each product that has none, with the tests that belong to it.
  const made = targets.filter(({ name, type }) =>
    !type.includes("test") && !shared.some((scheme) => scheme.name === name)
  )
    .map(({ name }) => ({
      name,
      testTargets: targets.filter((target) => target.type === "unit-test" && target.name.startsWith(name)).map((
        { name },
      ) => name),
    }));
  const shown = [...usage.ciCalls(), ...usage.docCalls()].flatMap(({ args }) => flagValues(args, "-scheme"));
  const isApp = (name: string): boolean =>
    targets.some((target) => target.name === name && target.type === "application");
  const best = pickBest([...shared, ...made], [
    { name: "has tests", rank: ({ testTargets }) => isForTests && testTargets.length > 0 },
    { name: "is named like the project", rank: ({ name }) => name === stemOf(bundle) },
    { name: "is used by CI or a guide", rank: ({ name }) => shown.includes(name) },
    { name: "is shared", rank: (scheme) => shared.includes(scheme) },
    { name: "builds an application", rank: ({ name }) => isApp(name) },
    { name: "is for a usual platform", rank: ({ name }) => ["iOS", "macOS"].includes(platformOf(text, name)) },
    { name: "has a shorter name", rank: ({ name }) => -name.length },
  ])?.winner;
  return best ? { ...best, container, platform: platformOf(text, best.name) } : null;
}

function describe(context: Context, project: Project): Description {
  const { repo } = context;
  const { path, unit: { manifests: [file] } } = project;
  const scheme = oncePerKey((isForTests: boolean) => mainScheme(context, file, isForTests));
  const podfile = repo.find(path, ["Podfile"]);
  const gemfile = repo.find(path, ["Gemfile"]);
  const isBundled = gemfile !== null && readManifestText(repo, gemfile).includes("cocoapods");
  return {
    manager: podfile
      ? choose("cocoapods", "there is a Podfile", { file: podfile })
      : choose("xcode", "there is a project for it", { file }),
    managerIsCertain: false,
    refine(plan) {
      if (plan.tool.id === "cocoapods" && isBundled) {
        const before = [{ cwd: path, env: {}, argv: ["bundle", "install"] }];
        return { ...plan, before, head: ["bundle", "exec", ...plan.head] };
      }
      if (plan.tool.id !== "xcodebuild") return plan;
      const main = scheme(plan.kind === "test");
      return main && withScheme(context, plan, main);
    },
    collects(_, source) {
      const main = scheme(true);
      return main !== null && identifiersIn(repo, main, source).length > 0;
    },
    testFramework: () => frameworkOf(repo, project),
  };
}

function podsIn(repo: Repo, folder: string): Dependency[] {
  const file = repo.find(folder, ["Podfile"]);
  if (!file) return [];
  const text = withoutComments(readManifestText(repo, file), "hash");
  return [...text.matchAll(/^[ \t]*pod +["']([^"'\n]+)["'](?:, *["']([^"'\n]+))?/gm)].map((
    { 1: name, 2: range, index },
  ) => (
    { name, range: range ?? null, scope: "runtime", evidence: citeOffset(file, text, index) }
  ));
}

/** The one of a folder's projects that builds the product. Null if it is for C or C++ alone, an offer to Xcode's users. */
export function readProject(repo: Repo, files: readonly string[]): Unit | null {
  const products = files.filter((file) => !isSample(file));
  const file = maxBy(products.length > 0 ? products : files, (other) => projectText(repo, other).length) as string;
  const [path, text] = [dirname(dirname(file)), projectText(repo, file)];
  if (!/SWIFT_VERSION|sourcecode\.(?:swift|c\.objc|cpp\.objcpp)/.test(text)) return null;
  const version = /SWIFT_VERSION = (\d[\d.]*);/.exec(text);
  return {
    path,
    name: stemOf(dirname(file)),
    manifests: [file],
    dependencies: podsIn(repo, path),
    role: products.length === 0 && path !== "." ? "example" : null,
    runtimes: version
      ? [{ runtime: "swift", range: `>=${version[1]}`, evidence: citeOffset(file, text, version.index) }]
      : [],
    describe,
  };
}

export function isSample(file: string): boolean {
  return /(?:Demo|Example|Sample)s?(?:App)?$/.test(stemOf(dirname(file)));
}

/** Whether the project's own product is an application, and not a library with one to host its tests. */
export function isApplication(repo: Repo, file: string): boolean {
  return targetsIn(projectText(repo, file)).some(({ name, type }) =>
    type === "application" && name === stemOf(dirname(file))
  );
}
