// Bazel workspaces. One may be the real build beside a go.mod or a pom.xml, or only an offer to Bazel's users.
import { findCiSystems } from "../../catalog/ci.ts";
import { groupBy } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";
import { dirname, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { escapeRegExp } from "../../formats/regexp.ts";
import { readScriptManifest } from "../../formats/script-manifest.ts";
import { citeOffset } from "../../formats/source-code.ts";
import type { Unit } from "../ecosystem.ts";
import { describe } from "./describe.ts";

const IS_GUIDE = /^(?:readme|contributing|agents|claude|develop\w*|building)\b/i;
const CALLS_BAZEL = /\bbazel(?:isk)? (?:-\S{1,80} ){0,4}(?:test|build|coverage)\b/;
// deno-fmt-ignore
const OTHER_BUILDS_CALLS = [
  "go test", "cargo test", "swift test", "npm test", "npm run test", "pnpm test", "pnpm run test", "yarn test",
  "yarn run test", "cmake -", "cmake .", "ctest", "meson setup", "meson test", "pytest", "tox", "mvn ", "mvnw ",
  "gradlew ", "sbt ", "make test", "make check",
];
const CALLS_ANOTHER_BUILD = new RegExp(String.raw`\b(?:${OTHER_BUILDS_CALLS.map(escapeRegExp).join("|")})`);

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
    const text = readScriptManifest(repo, file, "hash");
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
      describe,
    };
  });
}
