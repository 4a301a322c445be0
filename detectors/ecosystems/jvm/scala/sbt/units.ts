import { groupBy } from "../../../../core/lists.ts";
import { basename, child, dirname, selfAndParents } from "../../../../core/paths.ts";
import type { Repo } from "../../../../core/repo.ts";
import type { Unit } from "../../../ecosystem.ts";
import { engineUrls } from "../../app-settings.ts";
import { launcherFor } from "../../module.ts";
import { describe } from "../describe.ts";
import { readScript, resolverOf, sbtLibraries, scalaVersionIn } from "../scripts.ts";
import { aliasBook } from "./aliases.ts";
import { sbtBuild } from "./build.ts";

/** Where plugins keep the builds that their tests run, and Giter8 its templates. */
const SAMPLE_BUILD = /(?:^|\/)(?:sbt-test|src\/main\/g8|src\/\w+\/resources)(?:\/|$)/;

/** `manifests` are the root's build.sbt, then those of its projects. */
function readUnit(repo: Repo, path: string, manifests: readonly string[]): Unit {
  const filesIn = (folder: string, name: RegExp): string[] =>
    repo.namesIn(folder).filter((one) => name.test(one)).map((one) => child(folder, one));
  const others = [...filesIn(path, /(?<!^build)\.sbt$/), ...filesIn(child(path, "project"), /\.(?:sbt|scala)$/)];
  const scripts = [...manifests, ...others].map((file) => readScript(repo, file));
  const resolve = resolverOf(scripts);
  const start = () => launcherFor(repo, { name: "sbt", program: "sbt", wrapper: "sbt" }, path).argv;
  return {
    path,
    name: /^(?:ThisBuild ?\/ ?)?name {0,40}:= {0,40}"([^"\n]{1,100})"/m.exec(scripts[0].text)?.[1] ?? null,
    manifests: manifests.slice(0, 1),
    dependencies: sbtLibraries(scripts, resolve),
    role: SAMPLE_BUILD.test(path) ? "fixture" : null,
    runtimes: scalaVersionIn(scripts, resolve),
    technologies: () => engineUrls(repo, path),
    books: () => [aliasBook(path, scripts, start)],
    describe: (context, project) => describe(repo, project, sbtBuild(context, project, scripts)),
  };
}

/** One unit for each build. A build.sbt with no project folder beside it only adds settings to the build above it. */
export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const own = manifests.filter((file) => basename(dirname(file)) !== "project");
  const folders = new Set(own.map(dirname));
  const rootOf = (file: string): string => {
    const around = selfAndParents(dirname(file)).filter((folder) => folders.has(folder));
    return around.find((folder) => repo.hasFolder(child(folder, "project")) || SAMPLE_BUILD.test(folder)) ??
      around[around.length - 1];
  };
  return [...groupBy(own, rootOf)].map(([path, files]) => readUnit(repo, path, files));
}
