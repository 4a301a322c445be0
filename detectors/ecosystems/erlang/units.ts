import { fact } from "../../core/facts.ts";
import { unique } from "../../core/lists.ts";
import { basename, child, dirname, selfAndParents } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readScriptManifest } from "../../formats/script-manifest.ts";
import { citeOffset, readUncommented } from "../../formats/source-code.ts";
import type { Unit } from "../ecosystem.ts";
import { dependenciesInConfig, dependenciesInMakefile, lockedVersion } from "./dependencies.ts";
import { describe } from "./describe.ts";

/** What a key of rebar.config shows that the project uses. */
const CONFIGURED_BY = /\{\s*(dialyzer|xref)(?:_checks)?\s*,/g;

function readUnit(repo: Repo, path: string, workspace: string | null): Unit {
  const makefile = child(path, "Makefile");
  const makeText = repo.has(makefile) ? readUncommented(repo, makefile, "hash") : "";
  const usesMake = /^-?include .{0,200}\berlang\.mk\b/m.test(makeText) || !repo.has(child(path, "rebar.config"));
  const file = usesMake ? repo.find(path, ["Makefile", "erlang.mk"]) as string : child(path, "rebar.config");
  const config = usesMake ? "" : readScriptManifest(repo, file, "percent");
  const least = /\{minimum_otp_vsn, *"R?(\d[\d.]{0,20})/.exec(config);
  const application = repo.find(path, ["src/*.app.src"]);
  return {
    path,
    name: /^PROJECT *= *(\w+)/m.exec(makeText)?.[1] ?? (application && basename(application).split(".")[0]),
    manifests: [file],
    dependencies: usesMake ? dependenciesInMakefile(file, makeText) : dependenciesInConfig(file, config),
    workspace,
    runtimes: least
      ? [{ runtime: "erlang", range: `>=${least[1]}`, evidence: citeOffset(file, config, least.index) }]
      : [],
    technologies: () =>
      [...config.matchAll(CONFIGURED_BY)].map(({ 1: id, index }) => fact(id, citeOffset(file, config, index))),
    lockedVersion: (name) => lockedVersion(repo, child(workspace ?? path, "rebar.lock"), name),
    describe: (context, project) => describe(context, project, usesMake),
  };
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  const folders = unique(manifests.map(dirname));
  const isUmbrellaOf = (root: string, path: string): boolean =>
    folders.includes(root) && ["apps", "lib"].some((name) => dirname(path) === child(root, name));
  return folders.map((path) =>
    readUnit(repo, path, selfAndParents(path).slice(1).find((root) => isUmbrellaOf(root, path)) ?? null)
  );
}
