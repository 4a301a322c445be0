// Reads the source files most likely to belong to a suite, within fixed limits.
import type { AutomationEcosystem } from "../catalog/automation.ts";
import { PAGE_NAME } from "../catalog/page-names.ts";
import type { Evidence } from "../core/facts.ts";
import { once } from "../core/memo.ts";
import { child, extension, selfAndParents } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { isTestName } from "../core/roles.ts";
import { citeOffset, codeOnly } from "../formats/source-code.ts";
import { END_TO_END, type Layout, type Place } from "./layout.ts";

const MIB = 1024 * 1024;

/** For each ecosystem. docs/gavel-detect.md states them. */
const SOURCE_LIMITS = { files: 500, otherFiles: 150, bytes: 8 * MIB, fileBytes: MIB / 2 } as const;

const LANGUAGES: Readonly<Record<AutomationEcosystem, Readonly<Record<string, string>>>> = {
  node: {
    ".ts": "typescript",
    ".tsx": "typescript",
    ".mts": "typescript",
    ".cts": "typescript",
    ".js": "javascript",
    ".jsx": "javascript",
    ".mjs": "javascript",
    ".cjs": "javascript",
  },
  python: { ".py": "python", ".robot": "robot", ".resource": "robot" },
  jvm: { ".java": "java", ".kt": "kotlin" },
  dotnet: { ".cs": "csharp" },
};

/** Configuration imports a framework whether or not a test does, and the rest is generated. */
const NOT_SUITE_CODE = /^\.|\.(?:config|conf|d|min|bundle|feature|g|Designer)\.\w+$/;
const SUITE_FILE = /^(?:conftest|environment)\.py$|\.robot$|[sS]tep(?:s|Def\w{0,10})?\.\w+$/;
const SUGGESTIVE_NAME = /e2e|\.cy\.|[Pp]age|[Ss]creen|[Ss]tep|\.robot$/;
const WEIGHED_ORDINARY_FILES = 5_000;

/** `test` covers steps and a test folder's helpers; `other` may be the application itself. */
export type SourceKind = "test" | "page" | "other";

export function languageOf(ecosystem: AutomationEcosystem, path: string): string | undefined {
  return LANGUAGES[ecosystem][extension(path)];
}

export class SourceFile {
  /** The text with comments and the insides of strings blanked. */
  readonly code: () => string;

  constructor(readonly path: string, readonly language: string, readonly kind: SourceKind, readonly text: string) {
    // Robot Framework has no string quotes, so an apostrophe opens nothing.
    this.code = once(() =>
      language === "robot"
        ? text.replace(/#.*/g, (comment) => " ".repeat(comment.length))
        : codeOnly(text, language === "python" ? "hash" : "slash")
    );
  }

  /** The matches that begin outside comments and strings. A file with no match at all is never blanked. */
  *matches(pattern: RegExp): Generator<RegExpExecArray> {
    if (this.text.search(pattern) < 0) return;
    const everywhere = pattern.global ? pattern : new RegExp(pattern, `${pattern.flags}g`);
    for (const match of this.text.matchAll(everywhere)) if (this.code()[match.index] === match[0][0]) yield match;
  }

  find(pattern: RegExp | undefined): Evidence | null {
    const match = pattern && this.matches(pattern).next().value;
    return match ? this.cite(match.index) : null;
  }

  cite(offset: number): Evidence {
    return citeOffset(this.path, this.text, offset);
  }
}

interface Listed {
  readonly path: string;
  readonly kind: SourceKind;
  readonly aside: boolean;
  /** Lower is read sooner. */
  readonly turn: number;
}

export function kindOf({ holdsTests, holdsPages }: Place, name: string): SourceKind {
  if (isTestName(name)) return "test";
  if (!name.endsWith("sx") && (holdsPages || PAGE_NAME.test(name.slice(0, name.lastIndexOf("."))))) return "page";
  return holdsTests || SUITE_FILE.test(name) ? "test" : "other";
}

/** Folders take turns, the likelier ones more often, so that no large folder uses up the limits alone. */
function list(repo: Repo, layout: Layout, ecosystem: AutomationEcosystem, homes: ReadonlySet<string>): Listed[] {
  const listed: Listed[] = [];
  let ordinaryFiles = 0;
  for (const { path: folder, files } of repo.folders) {
    const place = layout.placeOf(folder);
    const { aside, endToEnd, holdsTests, holdsPages } = place;
    const isOrdinary = !endToEnd && !holdsTests && !holdsPages;
    // In a very large tree, the rest of the ordinary files are too many to weigh one by one.
    const isSkimmed = isOrdinary && ordinaryFiles > WEIGHED_ORDINARY_FILES;
    const names = files.filter((name) =>
      (!isSkimmed || SUGGESTIVE_NAME.test(name)) && languageOf(ecosystem, name) && !NOT_SUITE_CODE.test(name)
    );
    if (names.length === 0) continue;
    if (isOrdinary && !aside) ordinaryFiles += names.length;
    const distance = selfAndParents(folder).some((parent) => homes.has(parent)) ? 1 : 16;
    const taken = { test: 0, page: 0, other: 0 };
    for (const name of names) {
      const kind = kindOf(place, name);
      const pace = endToEnd || END_TO_END.test(name) ? 1 : holdsTests || kind === "page" ? 4 : 16;
      listed.push({ path: child(folder, name), kind, aside, turn: ++taken[kind] * pace * distance });
    }
  }
  return listed.sort((a, b) => a.turn - b.turn);
}

export function readSource(repo: Repo, language: string, path: string, kind: SourceKind): SourceFile {
  return new SourceFile(path, language, kind, repo.text(path, SOURCE_LIMITS.fileBytes) ?? "");
}

export interface Sample {
  readonly files: readonly SourceFile[];
  /** Names the limit that left files unread; null when all were read. */
  readonly shortfall: string | null;
}

/** `homes` are the folders in which a tool is declared or configured. */
export function readSources(
  repo: Repo,
  layout: Layout,
  ecosystem: AutomationEcosystem,
  homes: ReadonlySet<string>,
): Sample {
  const all = list(repo, layout, ecosystem, homes);
  const own = all.filter(({ aside }) => !aside);
  // Some suites are all in a folder called `demo` or `examples`.
  const eligible = own.length > 0
    ? own
    : all.filter(({ path }) => homes.has(layout.ownerOf(ecosystem, path)?.path ?? "."));
  return readListed(repo, ecosystem, eligible);
}

/** The examples and documentation, which `readSources` passes over. */
export function readShowcase(repo: Repo, layout: Layout, ecosystem: AutomationEcosystem): readonly SourceFile[] {
  const shown = list(repo, layout, ecosystem, new Set(["."])).filter(({ aside }) => aside);
  return readListed(repo, ecosystem, shown).files;
}

function readListed(repo: Repo, ecosystem: AutomationEcosystem, eligible: readonly Listed[]): Sample {
  const others = eligible.filter(({ kind }) => kind === "other");
  const queue = [...eligible.filter(({ kind }) => kind !== "other"), ...others.slice(0, SOURCE_LIMITS.otherFiles)];
  const files: SourceFile[] = [];
  let bytes = 0;
  for (const { path, kind } of queue.slice(0, SOURCE_LIMITS.files)) {
    if (bytes > SOURCE_LIMITS.bytes) return { files, shortfall: `${SOURCE_LIMITS.bytes / MIB} MiB of source` };
    const file = readSource(repo, languageOf(ecosystem, path) as string, path, kind);
    bytes += file.text.length;
    files.push(file);
  }
  if (queue.length > SOURCE_LIMITS.files) return { files, shortfall: `${SOURCE_LIMITS.files} source files` };
  const isShort = others.length > SOURCE_LIMITS.otherFiles;
  return { files, shortfall: isShort ? `${SOURCE_LIMITS.otherFiles} source files outside test folders` : null };
}
