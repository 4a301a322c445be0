// One unit for each folder with a Swift package or an Xcode project. A folder with both is built by one of them.
import { groupBy } from "../../core/lists.ts";
import { basename, dirname, isWithin } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfPath } from "../../core/roles.ts";
import type { Unit } from "../ecosystem.ts";
import { hasTestTarget, needsSimulator, readPackage } from "./swiftpm.ts";
import { isApplication, isSample, projectText, readProject } from "./xcode.ts";
import { readSpec } from "./xcodegen.ts";

function isPackage(file: string): boolean {
  return basename(file) === "Package.swift";
}

function isBundled(file: string): boolean {
  return dirname(file).endsWith(".xcodeproj");
}

function unitOf(repo: Repo, files: readonly string[]): Unit | null {
  const [manifest, projects] = [files.find(isPackage), files.filter(isBundled)];
  const spec = files.find((file) => basename(file) === "project.yml");
  const generated = spec && projects.length === 0 ? readSpec(repo, spec) : null;
  if (generated && (!manifest || !hasTestTarget(repo, manifest))) return generated;
  const project = projects.length > 0 ? readProject(repo, projects) : null;
  if (!manifest) return project;
  const [file] = project?.manifests ?? [];
  const needsXcode = file && !isSample(file) &&
    (isApplication(repo, file) || !hasTestTarget(repo, manifest) || needsSimulator(repo, manifest));
  return needsXcode ? project : readPackage(repo, manifest);
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const byFolder = groupBy(manifests, (file) => isBundled(file) ? dirname(dirname(file)) : dirname(file));
  const units = [...byFolder.values()].flatMap((files) => unitOf(repo, files) ?? []);
  const projects = units.filter(({ path, manifests }) => !isPackage(manifests[0]) && roleOfPath(path) === "product");
  // An application is often a thin project over packages of its own.
  return units.map((unit) => {
    const host = projects.find(({ path, manifests: [file] }) =>
      path !== unit.path && isWithin(path, unit.path) && projectText(repo, file).includes(basename(unit.path))
    );
    return host && isPackage(unit.manifests[0]) ? { ...unit, workspace: host.path } : unit;
  });
}
