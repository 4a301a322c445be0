import { type Fact, fact } from "../../core/facts.ts";
import { words } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";
import type { Repo } from "../../core/repo.ts";
import { citeOffset, codeOnly, expressionEnd } from "../../formats/source-code.ts";

/** The top-level `deps` ship. Plugins, and the lists inside profiles, are for development. */
export function dependenciesInConfig(file: string, text: string): Dependency[] {
  const code = codeOnly(text, "percent");
  const found: Dependency[] = [];
  let end = 0;
  for (const list of code.matchAll(/\{\s{0,80}(deps|plugins|project_plugins)\s{0,80},\s{0,80}\[/g)) {
    if (list.index < end) continue;
    const scope = list[1] === "deps" && (code[list.index - 1] ?? "\n") === "\n" ? "runtime" : "dev";
    end = list.index + list[0].length - 1;
    do {
      const start = end + 1;
      end = expressionEnd(code, start, ",");
      const item = /^[\s{']*([a-z]\w{0,99})'?(?:\s*,\s*"([^"]{1,80})")?/d.exec(text.slice(start, end));
      const evidence = citeOffset(file, text, start + (item?.indices?.[1]?.[0] ?? 0));
      if (item) found.push({ name: item[1], range: item[2] ?? null, scope, evidence });
    } while (code[end] === ",");
  }
  return found;
}

export function dependenciesInMakefile(file: string, text: string): Dependency[] {
  return [...text.matchAll(/^(TEST_|BUILD_|DOC_)?DEPS *[+:?]?=(.*)/gm)].flatMap(({ 1: purpose, 2: names, index }) =>
    words(names).filter((name) => /^[a-z][\w.]*$/.test(name)).map((name): Dependency => (
      { name, range: null, scope: purpose ? "dev" : "runtime", evidence: citeOffset(file, text, index) }
    ))
  );
}

export function lockedVersion(repo: Repo, file: string, name: string): Fact<string> | null {
  const text = repo.has(file) ? repo.text(file) ?? "" : "";
  const entry = [...text.matchAll(/\{<<"(\w{1,99})">>,\s{0,40}\{pkg,<<"\w{1,99}">>,<<"([\w.+-]{1,80})">>/g)]
    .find((match) => match[1] === name);
  return entry ? fact(entry[2], citeOffset(file, text, entry.index + entry[0].length)) : null;
}
