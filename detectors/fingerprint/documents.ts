import { join } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { orUnreadable, Unreadable, UnwalkedFiles } from "../core/unwalked-files.ts";
import type { Fingerprint } from "./types.ts";

/** Each document's customary name, and what it may be called before its ending. Sorted. */
const DOCUMENTS: readonly (readonly [name: string, stem: RegExp])[] = [
  ["CHANGELOG.md", /^change(?:[_-]?log|s)$/],
  ["CODE_OF_CONDUCT.md", /^code[_-]?of[_-]?conduct$/],
  ["CONTRIBUTING.md", /^contributing$/],
  ["LICENSE", /^(?:(?:mit-|un)?licen[cs]e|copying)(?:[._-](?:mit|apache|bsd|isc|mpl|[al]?gpl|cc|lesser).*)?$/],
  ["README.md", /^readme$/],
  ["SECURITY.md", /^security$/],
];

/** Endings of prose, after an optional language: `security.py` and `changelog.config.js` are no documents. */
const ENDING =
  /(?:\.[a-z]{2}(?:[_-][a-z]{2,4})?)?\.(?:md|markdown|mdown|mkd|mdx|rst|txt|text|adoc|asciidoc|org|rdoc|textile|pod|html)$/;

/** The folders in which GitHub looks for them. */
const FOLDERS = [".", ".github", "docs"];

export function findDocuments(repo: Repo): Pick<Fingerprint, "docs_present" | "docs_missing"> {
  const stems = FOLDERS.flatMap((folder) => repo.namesIn(folder)).map((name) => name.toLowerCase().replace(ENDING, ""));
  const present = DOCUMENTS.filter(([, pattern]) => stems.some((stem) => pattern.test(stem))).map(([name]) => name);
  return {
    docs_present: present,
    docs_missing: DOCUMENTS.map(([name]) => name).filter((name) => !present.includes(name)),
  };
}

/** Looked up on disk, since such a folder may be ignored by Git, or be a link to where the records really are. */
export function findDesignFolders(repo: Repo): Fingerprint["trdd_support"] {
  const files = new UnwalkedFiles(repo.source);
  const isFolder = (path: string): boolean => {
    const found = orUnreadable(() => files.find(join(files.root, path)));
    if (found instanceof Unreadable) repo.note(found.message, { file: path });
    return !(found instanceof Unreadable) && found?.kind === "folder";
  };
  return { design_tasks: isFolder("design/tasks"), design_adrs: isFolder("design/adrs") };
}
