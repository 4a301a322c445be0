import { groupBy } from "../../core/lists.ts";
import { basename } from "../../core/paths.ts";
import type { RuntimeNeed } from "../../core/manifest.ts";
import type { Repo } from "../../core/repo.ts";
import type { Unit } from "../ecosystem.ts";
import { engineUrls, migrationFolders } from "./app-settings.ts";
import { describe } from "./describe.ts";
import { type JvmModule, preferredBuild } from "./module.ts";

/** Where plugins keep the builds that their tests run, and archetypes their templates. */
const SAMPLE_BUILD = /(?:^|\/)src\/(?:it|\w+\/resources)\//;

function scalaVersionOf({ dependencies }: JvmModule): RuntimeNeed[] {
  const library = dependencies.find(({ name }) => /^org\.scala-lang:scala3?-library/.test(name));
  return library?.range ? [{ runtime: "scala", range: library.range, evidence: library.evidence }] : [];
}

/** A folder's unit. It has two builds when the project keeps both a POM and a Gradle script. */
function toUnit(repo: Repo, builds: readonly JvmModule[]): Unit {
  const main = preferredBuild(repo, builds);
  return {
    path: main.path,
    name: main.name,
    manifests: [main, ...builds.filter((build) => build !== main)].flatMap(({ manifests }) => manifests),
    dependencies: main.dependencies,
    workspace: main.root === main.path ? null : main.root,
    role: SAMPLE_BUILD.test(`${main.root}/`) ? "fixture" : main.role,
    runtimes: [...main.runtimes, ...scalaVersionOf(main)],
    lockedVersion: main.lockedVersion,
    technologies: () => [...main.technologies ?? [], ...engineUrls(repo, main.path)],
    migrationFolders: () => migrationFolders(repo, main.path),
    describe: (context, project) => describe(context, project, builds),
  };
}

export async function read(repo: Repo, manifests: readonly string[]): Promise<Unit[]> {
  const poms = manifests.filter((file) => basename(file) === "pom.xml");
  const scripts = manifests.filter((file) => basename(file) !== "pom.xml");
  const modules = await Promise.all([
    poms.length > 0 ? import("./maven/mod.ts").then(({ readMaven }) => readMaven(repo, poms)) : [],
    scripts.length > 0 ? import("./gradle/mod.ts").then(({ readGradle }) => readGradle(repo, scripts)) : [],
  ]);
  return [...groupBy(modules.flat(), ({ path }) => path).values()].map((builds) => toUnit(repo, builds));
}
