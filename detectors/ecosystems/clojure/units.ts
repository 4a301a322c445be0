import { fact } from "../../core/facts.ts";
import { firstOf, groupBy } from "../../core/lists.ts";
import { basename, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Unit } from "../ecosystem.ts";
import type { ClojureBuild } from "./build.ts";
import { readDeps } from "./deps.ts";
import { describe } from "./describe.ts";
import { readLeiningen } from "./leiningen.ts";

function toUnit(repo: Repo, path: string, builds: readonly ClojureBuild[], workspace: string | null): Unit {
  const dependencies = builds.flatMap((build) => build.dependencies);
  const language = dependencies.find(({ name, scope }) => name === "org.clojure:clojure" && scope === "runtime");
  return {
    path,
    name: firstOf(builds, ({ name }) => name),
    manifests: builds.map(({ file }) => file),
    dependencies,
    workspace,
    runtimes: language?.range ? [{ runtime: "clojure", range: language.range, evidence: language.evidence }] : [],
    technologies() {
      const file = repo.find(path, [".clj-kondo/config.edn"]);
      return file ? [fact("clj-kondo", { file })] : [];
    },
    books: () => builds.flatMap(({ books }) => books),
    describe: (context, project) => describe(context, project, builds),
  };
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const builds = manifests.map((file) => (basename(file) === "deps.edn" ? readDeps : readLeiningen)(repo, file));
  const roots = new Map(builds.flatMap(({ file, members }) => members.map((member) => [member, dirname(file)])));
  return [...groupBy(builds, ({ file }) => dirname(file))]
    .map(([path, own]) => toUnit(repo, path, own, roots.get(path) ?? null));
}
