// Finds a repository's own skills for the stacks and frameworks that it uses.
import { familyOf, STACKS } from "../catalog/stacks.ts";
import { groupBy } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import { basename, dirname } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { FRAMEWORKS } from "../ecosystems/all.ts";
import { productTechnologies } from "../facts/technologies.ts";
import type { Analysis } from "../projects/analysis.ts";

/** Names are compared without separators, so `Next.js`, `next-js` and `nextjs` are one name. */
function wordsOf(name: string): string[] {
  return name.toLowerCase().match(/[a-z\d#+]+/g) ?? [];
}

/** A declaration may call a stack by its framework, but a Django skill is no use to every Python project. */
function isOwnAlias(alias: string): boolean {
  return !alias.startsWith(".") && !FRAMEWORKS.some(({ id }) => id === alias);
}

const NAMES = groupBy([
  ...STACKS.flatMap(({ id, aliases = [] }) =>
    [id, ...aliases.filter(isOwnAlias), ...(familyOf(id) === "javascript" ? ["node", "nodejs"] : [])]
      .map((name) => ({ id, name }))
  ),
  ...FRAMEWORKS.flatMap(({ id, name }) => [id, `${id}js`, name].map((name) => ({ id, name }))),
], ({ name }) => wordsOf(name).join(""));

const MOST_WORDS_IN_A_NAME = 3;

/** The stacks and frameworks that a folder's name mentions. The longest name wins: `react-native` is not `react`. */
function idsNamedBy(folder: string): string[] {
  const rest = wordsOf(basename(folder));
  const ids: string[] = [];
  while (rest.length > 0) {
    let length = MOST_WORDS_IN_A_NAME;
    while (length > 1 && !NAMES.has(rest.slice(0, length).join(""))) length--;
    ids.push(...(NAMES.get(rest.splice(0, length).join("")) ?? []).map(({ id }) => id));
  }
  return ids;
}

/** The folders directly in a home, and those further down that hold a SKILL.md. */
function skillFolders(repo: Repo, home: string): string[] {
  return [...repo.foldersUnder(home)]
    .filter(({ path, files }) => path !== home && (dirname(path) === home || files.includes("SKILL.md")))
    .map(({ path }) => path);
}

export async function matchingSkills(
  analysis: Analysis,
  homes: readonly string[],
  stacks: readonly StackId[],
): Promise<string[]> {
  const frameworks = analysis.overrides().frameworks?.value ??
    productTechnologies(await analysis.context()).frameworks.map(({ value }) => value);
  const used = new Set([...stacks, ...frameworks]);
  return homes.flatMap((home) => skillFolders(analysis.repo, home))
    .filter((folder) => idsNamedBy(folder).some((id) => used.has(id)))
    .sort();
}
