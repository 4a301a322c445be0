import { familyOf, type Stack } from "../catalog/stacks.ts";
import { type Fact, fact } from "../core/facts.ts";
import { firstOf } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import type { Repo } from "../core/repo.ts";
import { linesOutsideBlock, visibleLines } from "../formats/markdown.ts";

const LABELLED =
  /^(?:[-+>|#] ?|\d+\. )*(?:(?:primary|main) (?:tech )?(?:stack|language)|tech(?:nology)? stack|stack) ?[:|](.+)/;

/** These name whichever JavaScript or TypeScript stack was found. */
const ANY_NODE =
  / (?:node(?:\.?js)?|javascript|typescript|react(?! native)|vue|angular|svelte|next\.?js|express|deno|bun) /;

function isNode({ id }: Stack): boolean {
  return familyOf(id) === "javascript";
}

/** The stacks, among those found, that a declaration's value names. */
function stacksNamed(value: string, found: readonly Stack[]): Stack[] {
  const spaced = ` ${value.replace(/[^a-z#+.]+|(?<![c+])\+|\.(?![a-z])/g, " ")} `;
  const named = found.filter(({ id, aliases = [] }) => [id, ...aliases].some((alias) => spaced.includes(` ${alias} `)));
  const saysNode = ANY_NODE.test(spaced) && !named.some(isNode);
  return saysNode ? [...named, ...found.filter(isNode).slice(0, 1)] : named;
}

/** Words that may stand beside a language's name. Any other makes it prose, as in "ready to go". */
// deno-fmt-ignore
const BESIDE_NAME: ReadonlySet<string> = new Set([
  "and", "with", "on", "in", "using", "plus", "for", "mostly", "mainly", "primarily", "pure", "plain", "modern", "only",
  "backend", "frontend", "server", "service", "services", "microservices", "api", "app", "application", "cli",
  "library", "modules", "monorepo", "workspace", "stable", "nightly", "based",
]);

/** Whether some item of a value such as "Go 1.22, PostgreSQL" is this stack and no more. */
function standsAlone(value: string, stack: Stack): boolean {
  return value.split(/[,;:|/&()[\]—–·→]|(?<![c+])\+| - |\. /).some((item) => {
    const wordsOnly = item.replace(/(?<![a-z])v?\d[\w.]*/g, " , ").match(/[a-z#+.,]+/g) ?? [];
    const runs = wordsOnly.map((word) => BESIDE_NAME.has(word) ? "," : word).join(" ").split(",");
    return runs.some((run) => {
      const names = (text: string): boolean => stacksNamed(text, [stack]).length > 0;
      const parts = run.trim().split(" ");
      // A name of several words is lost without either end: "react native".
      const isOneName = names(run) && !names(parts.slice(1).join(" ")) && !names(parts.slice(0, -1).join(" "));
      return isOneName || parts.every(names);
    });
  });
}

/** A labelled line such as `Primary stack: Go` in CLAUDE.md or the README that names exactly one found stack. */
export function findDeclaration(repo: Repo, found: readonly Stack[]): Fact<StackId> | null {
  const readmes = repo.namesIn(".").filter((name) => /^readme(?:\.(?:md|markdown|rst|txt))?$/i.test(name));
  return firstOf(
    ["CLAUDE.md", ".claude/CLAUDE.md", ...readmes],
    (file) =>
      firstOf(visibleLines(linesOutsideBlock(repo.text(file) ?? "")), ({ text, number }) => {
        if (!/stack|language/i.test(text)) return null;
        const plain = text.slice(0, 500).toLowerCase().replace(/[*_`]/g, "").replace(/\s+/g, " ").trim();
        const value = LABELLED.exec(plain)?.[1] ?? "";
        const named = stacksNamed(value, found);
        return named.length === 1 && standsAlone(value, named[0]) ? fact(named[0].id, { file, line: number }) : null;
      }),
  );
}
