// One unit for each CMake project that no other includes.
import type { Dependency, RuntimeNeed } from "../../../core/manifest.ts";
import { dirname } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { readCMake, type Statement } from "../../../formats/cmake.ts";
import type { Unit } from "../../ecosystem.ts";
import { declaredDependencies } from "../packages.ts";
import { isDrivenByPython, outermost } from "../project.ts";
import { describe } from "./describe.ts";
import { declaresProject, findSuite } from "./tests.ts";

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
