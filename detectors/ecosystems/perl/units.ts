import { firstOf, groupBy, unique } from "../../core/lists.ts";
import { child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readUncommented } from "../../formats/source-code.ts";
import type { Sources, Unit } from "../ecosystem.ts";
import { UNIT_WITHOUT_MANIFEST } from "../none.ts";
import { describe } from "./describe.ts";
import { dependenciesIn, runtimeIn } from "./prerequisites.ts";

/** The main one first. */
const MANIFESTS = ["Makefile.PL", "Build.PL", "dist.ini", "cpanfile"];
const DISTRIBUTION_NAME = /^[ \t]{0,40}["']?(?:NAME|module_name|name)["']? *=>? *["']?([\w:-]{1,100})/m;

function readUnit(repo: Repo, path: string): Unit {
  const manifests = MANIFESTS.map((name) => child(path, name)).filter((file) => repo.has(file));
  const scripts = manifests.map((file) => {
    const text = readUncommented(repo, file, file.endsWith(".ini") ? "semicolon" : "hash");
    return { file, text, declared: dependenciesIn(file, text) };
  });
  const byName = groupBy(scripts.flatMap(({ declared }) => declared), ({ name }) => name);
  const runtime = firstOf(scripts, ({ file, text, declared }) => runtimeIn(file, text, declared));
  return {
    path,
    name: firstOf(scripts, ({ text }) => DISTRIBUTION_NAME.exec(text)?.[1]),
    manifests,
    dependencies: [...byName].flatMap(([name, [first]]) => name === "perl" ? [] : [first]),
    runtimes: runtime ? [runtime] : [],
    describe,
  };
}

/** OpenResty's Lua packages have a dist.ini too, with no section. */
function isPerlManifest(repo: Repo, file: string): boolean {
  return !file.endsWith(".ini") || /^\[/m.test(repo.text(file) ?? "");
}

export function read(repo: Repo, manifests: readonly string[]): Unit[] {
  return unique(manifests.filter((file) => isPerlManifest(repo, file)).map(dirname)).map((path) =>
    readUnit(repo, path)
  );
}

export function withoutManifest({ testFiles }: Sources): Unit | null {
  return testFiles.some((file) => file.endsWith(".t")) ? { ...UNIT_WITHOUT_MANIFEST, describe } : null;
}
