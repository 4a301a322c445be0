// What SwiftPM and Xcode share: the test frameworks, the suites in a file, and where xcodebuild runs them.
import type { Plan, Selection } from "../../commands/plan.ts";
import { pathArg } from "../../core/command.ts";
import { type Choice, choose } from "../../core/facts.ts";
import { firstOf, largestGroup, unique } from "../../core/lists.ts";
import { basename, dirname, segmentsOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { flagBeforeEach, flagValues } from "../../formats/flags.ts";
import { codeOnly } from "../../formats/source-code.ts";
import type { Context, Project } from "../ecosystem.ts";

export const PLATFORM_NAMES = ["iOS", "macOS", "tvOS", "watchOS", "visionOS"] as const;
export type Platform = (typeof PLATFORM_NAMES)[number];

/** Devices that come with Xcode 26. */
const SIMULATORS: Readonly<Record<Exclude<Platform, "macOS">, string>> = {
  iOS: "iPhone 17",
  tvOS: "Apple TV",
  watchOS: "Apple Watch Series 11 (46mm)",
  visionOS: "Apple Vision Pro",
};
const FRAMEWORKS = [["quick", "Quick"], ["swift-testing", "Testing"], ["xctest", "XCTest"]];
const TEST_FILES_READ = 20;

export function frameworkOf(repo: Repo, { sources }: Project): Choice<string> | null {
  const found = sources.testFiles.slice(0, TEST_FILES_READ).flatMap((file) => {
    const imported = [...(repo.text(file) ?? "").matchAll(/^[#@]?import <?(\w+)/gm)].map(([, module]) => module);
    const [id] = FRAMEWORKS.find(([, module]) => imported.includes(module)) ?? [];
    return id ? [choose(id, "most tests import it", { file })] : [];
  });
  return largestGroup(found, ({ value }) => value).at(0) ?? null;
}

/** The types in a file that may hold its tests; else its tests that stand alone. */
export function suitesIn(repo: Repo, file: string): string[] {
  const code = codeOnly(repo.text(file) ?? "", "slash");
  const namesIn = (pattern: RegExp): string[] => unique([...code.matchAll(pattern)].map(([, name]) => name));
  if (!/\bfunc test|@Test\b|\(void\) ?test|\bfunc spec\(/.test(code)) return [];
  const types = namesIn(/^(?:[@a-z][^\n{]{0,120} )?(?:class|struct|extension|actor|@implementation) (\w+)/gm);
  const suites = types.filter((name) => /Test|Spec|Suite/.test(name));
  if (suites.length > 0) return suites;
  return types.length > 0 ? types : namesIn(/^@Test\b[^{]{0,200}?\bfunc (\w+)/gm);
}

/** Tests need a real simulator: the one that CI or a guide names, else a usual one. */
function destinationFor({ usage }: Context, platform: Platform, isForTests: boolean): string {
  if (platform === "macOS") return "platform=macOS";
  if (!isForTests) return `generic/platform=${platform} Simulator`;
  const shown = firstOf([...usage.docCalls(), ...usage.ciCalls()], ({ program, args }) => {
    const [destination = ""] = program === "xcodebuild" ? flagValues(args, "-destination") : [];
    return destination.includes(`${platform} Simulator`)
      ? /\bname=([\w ()-]{1,60})(?:,|$)/.exec(destination)?.[1]
      : null;
  });
  return `platform=${platform} Simulator,name=${shown ?? SIMULATORS[platform]}`;
}

export interface Scheme {
  /** The project or workspace; null for a package. */
  readonly container: string | null;
  readonly name: string;
  readonly platform: Platform;
  readonly testTargets: readonly string[];
}

/** `Target/Suite` for each suite in a file, whose target is known by a folder of its name or by being the only one. */
export function identifiersIn(repo: Repo, { testTargets }: Scheme, file: string): string[] {
  const target = segmentsOf(file).findLast((name) => testTargets.includes(name)) ??
    (testTargets.length === 1 && !/UITests?\//.test(file) ? testTargets[0] : null);
  return target ? suitesIn(repo, file).map((suite) => `${target}/${suite}`) : [];
}

/** xcodebuild takes a test's whole path, and passes when that names none. */
function identifiersFor(repo: Repo, scheme: Scheme, { files, name, isTemplate }: Selection): string[] {
  if (isTemplate) return [name === undefined ? files[0] : `<Target/TestClass>/${name}`];
  const suites = files.flatMap((file) => identifiersIn(repo, scheme, file));
  if (name === undefined) return suites;
  const code = codeOnly(files.map((file) => repo.text(file) ?? "").join("\n"), "slash");
  if (!code.split(/\W+/).includes(name)) return [];
  // Swift Testing's functions are named with their parentheses.
  return suites.map((suite) => `${suite}/${name}${code.includes("@Test") ? "()" : ""}`);
}

export function withScheme(context: Context, plan: Plan, scheme: Scheme): Plan | null {
  const { kind, selection } = plan;
  if (kind === "test" && scheme.testTargets.length === 0) return null;
  const destination = destinationFor(context, scheme.platform, kind === "test");
  const { container } = scheme;
  const named = container
    ? [[container.endsWith(".xcodeproj") ? "-project" : "-workspace", pathArg(".", basename(container))]]
    : [];
  const flags = [...named, ["-scheme", scheme.name], ["-destination", destination]];
  const selected = selection ? identifiersFor(context.repo, scheme, selection) : [];
  if (selection && selected.length === 0) return null;
  return {
    ...plan,
    cwd: container ? dirname(container) : plan.cwd,
    head: ["xcodebuild", kind],
    flags,
    operands: flagBeforeEach("-only-testing", selected),
  };
}
