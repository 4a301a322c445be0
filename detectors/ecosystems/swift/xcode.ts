// What a committed Xcode project says: its targets, their platform and its schemes.
import { LIMITS } from "../../core/limits.ts";
import { maxBy, unique } from "../../core/lists.ts";
import { basename, child, dirname, stemOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { citeOffset } from "../../formats/source-code.ts";
import type { Unit } from "../ecosystem.ts";
import { describeXcode, podsIn } from "./application.ts";
import { type Offered, sharedSchemes } from "./schemes.ts";
import type { Platform } from "./testing.ts";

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

/** CocoaPods builds only through the workspace, which `pod install` makes if it is not committed. */
function containerOf(repo: Repo, bundle: string): string {
  const folder = dirname(bundle);
  const workspace = [folder, dirname(folder)].flatMap((path) => repo.foldersIn(path)).find((path) =>
    path.endsWith(".xcworkspace") && repo.text(child(path, "contents.xcworkspacedata"))?.includes(basename(bundle))
  );
  return workspace ?? (repo.has(child(folder, "Podfile")) ? bundle.replace(/xcodeproj$/, "xcworkspace") : bundle);
}

function schemesOf(repo: Repo, file: string): Offered[] {
  const [bundle, text] = [dirname(file), projectText(repo, file)];
  const [container, targets] = [containerOf(repo, bundle), targetsIn(text)];
  const shared = unique([bundle, container]).flatMap((path) => sharedSchemes(repo, dirname(bundle), path));
  const unitTests = targets.filter(({ type }) => type === "unit-test").map(({ name }) => name);
  // Xcode makes a scheme for each product that has none, with the tests that belong to it.
  const made = targets.filter(({ name, type }) =>
    !type.includes("test") && !shared.some((other) => other.name === name)
  )
    .map(({ name }) => ({ name, testTargets: unitTests.filter((target) => target.startsWith(name)) }));
  return [...shared, ...made].map((scheme) => ({
    ...scheme,
    container,
    platform: platformOf(text, scheme.name),
    isShared: shared.includes(scheme),
    buildsApplication: targets.some(({ name, type }) => name === scheme.name && type === "application"),
  }));
}

/** The one of a folder's projects that builds the product. Null if it is for C or C++ alone, an offer to Xcode's users. */
export function readProject(repo: Repo, files: readonly string[]): Unit | null {
  const products = files.filter((file) => !isSample(file));
  const file = maxBy(products.length > 0 ? products : files, (other) => projectText(repo, other).length) as string;
  const [path, text] = [dirname(dirname(file)), projectText(repo, file)];
  if (!/SWIFT_VERSION|sourcecode\.(?:swift|c\.objc|cpp\.objcpp)/.test(text)) return null;
  // A target's setting overrides the project's, which is often left at an old version.
  const version = maxBy(text.matchAll(/SWIFT_VERSION = (\d[\d.]*);/g), ([, number]) => parseFloat(number));
  return {
    path,
    name: stemOf(dirname(file)),
    manifests: [file],
    dependencies: podsIn(repo, path),
    role: products.length === 0 && path !== "." ? "example" : null,
    runtimes: version
      ? [{ runtime: "swift", range: `>=${version[1]}`, evidence: citeOffset(file, text, version.index) }]
      : [],
    describe: (context, project) =>
      describeXcode(context, project, { schemes: () => schemesOf(repo, file), generating: [] }),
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
