// Swift packages. Package.swift is a program, so only what it spells out is read.
import type { Plan } from "../../commands/plan.ts";
import type { Description } from "../../commands/workbench.ts";
import { maxBy } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";
import { once } from "../../core/memo.ts";
import { basename, child, dirname, isWithin } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfPath } from "../../core/roles.ts";
import { readManifestText } from "../../formats/document.ts";
import { readScriptManifest } from "../../formats/script-manifest.ts";
import { citeOffset } from "../../formats/source-code.ts";
import type { Context, Project, Unit } from "../ecosystem.ts";
import { sharedSchemes } from "./schemes.ts";
import { frameworkOf, identifiersIn, type Scheme, suitesIn, withScheme } from "./testing.ts";

const C_BUILD_FILES = ["Makefile", "CMakeLists.txt", "meson.build", "configure.ac"];
const SOURCES_READ = 40;
const PACKAGE =
  /\.package\(\s*(?:name: *"[^"\n]*",\s*)?(url|path): *"([^"\n]+)"(?:,[^"()]{0,40}(?:\([^"()]{0,20})?"(\d[^"\n]*)")?/g;

function swiftFilesIn(repo: Repo, folder: string): string[] {
  return repo.withExtension(".swift").filter((file) => isWithin(folder, file) && !basename(file).startsWith("Package"));
}

/** Whether the package cannot be built for the Mac that SwiftPM runs on. */
export function needsSimulator(repo: Repo, file: string): boolean {
  const manifest = readScriptManifest(repo, file, "slash");
  if (!manifest.includes(".iOS(")) return false;
  if (/\.linkedFramework\("UIKit"\)/.test(manifest)) return true;
  const sources = swiftFilesIn(repo, dirname(file)).filter((path) => roleOfPath(dirname(path)) === "product");
  const modules = manifest.includes(".macOS(") ? /^import UIKit\b/m : /^import (?:UIKit|SwiftUI)\b/m;
  return sources.slice(0, SOURCES_READ).some((path) => {
    const text = repo.text(path) ?? "";
    const start = text.search(modules);
    return start >= 0 && !text.slice(0, start).includes("#if");
  });
}

function describe(context: Context, project: Project, manifest: string): Description {
  const { repo } = context;
  const { name, manifests: [file] } = project.unit;
  const testTargets = [...manifest.matchAll(/\.testTarget\(\s*(?:name: *"([^"\n]+)")?/g)].map(([, target = ""]) =>
    target
  );
  const scheme = once((): Scheme | null => {
    if (!name || !needsSimulator(repo, file)) return null;
    const shared = sharedSchemes(repo, project.path, child(project.path, ".swiftpm/xcode"));
    const tested = maxBy(shared.filter((other) => other.testTargets.length > 0), (other) => other.testTargets.length);
    // Xcode names the scheme that holds the tests after the package, with an ending if there are several products.
    const products = manifest.match(/\.(?:library|executable)\(/g)?.length ?? 0;
    const made = { name: products > 1 ? `${name}-Package` : name, testTargets };
    return { ...tested ?? made, container: null, platform: "iOS" };
  });
  function refine(plan: Plan): Plan | null {
    const { kind, tool, selection } = plan;
    if (kind !== "build" && kind !== "test") return plan;
    const simulated = scheme();
    if (tool.id === "xcodebuild") return simulated && withScheme(context, plan, simulated);
    if (simulated || (kind === "test" && testTargets.length === 0)) return null;
    if (!selection || selection.isTemplate || selection.name !== undefined) return plan;
    return { ...plan, operands: ["--filter", selection.files.flatMap((path) => suitesIn(repo, path)).join("|")] };
  }
  return {
    managerIsCertain: false,
    tools: (found) => found.filter(({ tool }) => tool.id !== "xcodebuild" || scheme()),
    refine,
    collects({ tool }, path) {
      const simulated = scheme();
      if (!simulated) return tool.id === "swiftpm" && suitesIn(repo, path).length > 0;
      return tool.id === "xcodebuild" && identifiersIn(repo, simulated, path).length > 0;
    },
    testFramework: () => frameworkOf(repo, project),
  };
}

export function hasTestTarget(repo: Repo, file: string): boolean {
  return readScriptManifest(repo, file, "slash").includes(".testTarget(");
}

/** Null for the Package.swift that a C library offers to Swift's users, beside its own build. */
export function readPackage(repo: Repo, file: string): Unit | null {
  const path = dirname(file);
  const written = readManifestText(repo, file);
  const text = readScriptManifest(repo, file, "slash");
  const hasSwift = swiftFilesIn(repo, path).some((source) => roleOfPath(dirname(source)) === "product");
  if (!hasSwift && repo.find(path, C_BUILD_FILES)) return null;
  const least = /^\/\/ *swift-tools-version: *([\d.]+)/im.exec(written);
  const dependencies = [...text.matchAll(PACKAGE)].map(({ 1: source, 2: place, 3: range, index }): Dependency => ({
    name: basename(place).replace(/\.git$/, ""),
    range: range ?? null,
    scope: "runtime",
    internal: source === "path",
    evidence: citeOffset(file, text, index),
  }));
  return {
    path,
    name: /\bPackage\(\s*name: *"([^"\\\n]+)"/.exec(text)?.[1] ?? null,
    manifests: [file],
    dependencies,
    runtimes: least
      ? [{ runtime: "swift", range: `>=${least[1]}`, evidence: citeOffset(file, written, least.index) }]
      : [],
    describe: (context, project) => describe(context, project, text),
  };
}
