// Conan and vcpkg: the dependencies that they declare, and how CMake comes to find them.
import type { Workshop } from "../../commands/workbench.ts";
import { type Command, command } from "../../core/command.ts";
import type { Dependency } from "../../core/manifest.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText, valueAt } from "../../formats/document.ts";
import { readJson } from "../../formats/json.ts";
import { citeOffset, readUncommented } from "../../formats/source-code.ts";
import { shownArguments } from "./project.ts";

const CONAN_FILES = ["conanfile.py", "conanfile.txt"];
const CONAN_REFERENCE = /(?:^[ \t]*|["'])([a-z][\w.+-]{0,60})\/(\d[\w.+-]{0,40}|\[[^\]\n]{1,60}\])/gm;
export const VCPKG_TOOLCHAIN = "-DCMAKE_TOOLCHAIN_FILE=$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake";

function conanDependencies(repo: Repo, folder: string): Dependency[] {
  const file = repo.find(folder, CONAN_FILES);
  if (!file) return [];
  const text = readUncommented(repo, file, "hash");
  return [...text.matchAll(CONAN_REFERENCE)].map(({ 1: name, 2: version, index }) => (
    { name, range: version.replace(/^\[|\]$/g, ""), scope: "runtime", evidence: citeOffset(file, text, index) }
  ));
}

function vcpkgDependencies(repo: Repo, folder: string): Dependency[] {
  const file = repo.find(folder, ["vcpkg.json"]);
  if (!file) return [];
  const doc = readJson(repo, file);
  return doc.list("dependencies").flatMap((entry, index): Dependency[] => {
    const [name, least] = [valueAt(entry, "name") ?? entry, valueAt(entry, "version>=")];
    if (typeof name !== "string" || name.startsWith("vcpkg-")) return [];
    const range = typeof least === "string" ? `>=${least}` : null;
    return [{ name, range, scope: "runtime", evidence: doc.cite("dependencies", index) }];
  });
}

export function declaredDependencies(repo: Repo, folder: string): Dependency[] {
  return [...conanDependencies(repo, folder), ...vcpkgDependencies(repo, folder)];
}

/** What runs before CMake configures, and the flags that point it at the packages. */
export interface Provision {
  readonly before: Command;
  readonly flags: readonly string[];
}

/** Many projects offer Conan or vcpkg as one way among others, and show a call of CMake that does without. */
function configuresWithout(workshop: Workshop): boolean {
  return shownArguments(workshop, "cmake").some((args) =>
    args.some((word) => /^-[SB]|^\.\.?\/?$/.test(word)) &&
    !args.some((word) => /toolchain|conan|vcpkg|preset/i.test(word))
  );
}

export function provisionFor(workshop: Workshop, folder: string, buildFolder: string): Provision {
  const { repo } = workshop;
  const conanfile = readManifestText(repo, repo.find(folder, CONAN_FILES) ?? "conanfile.txt");
  const hasConan = conanfile.includes("CMakeToolchain") && conanDependencies(repo, folder).length > 0;
  const hasVcpkg = vcpkgDependencies(repo, folder).length > 0;
  if ((!hasConan && !hasVcpkg) || configuresWithout(workshop)) return { before: [], flags: [] };
  if (!hasConan) return { before: [], flags: [VCPKG_TOOLCHAIN] };
  const hasLayout = conanfile.includes("cmake_layout");
  const output = hasLayout ? [] : [`--output-folder=${buildFolder}`];
  const generated = hasLayout ? "build/Release/generators" : buildFolder;
  return {
    before: command(folder, ["conan", "install", ".", ...output, "--build=missing"]),
    flags: [`-DCMAKE_TOOLCHAIN_FILE=${generated}/conan_toolchain.cmake`, "-DCMAKE_BUILD_TYPE=Release"],
  };
}
