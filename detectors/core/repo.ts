import { causeOf, describe, type Diagnostic } from "./diagnostics.ts";
import type { Evidence } from "./facts.ts";
import { IgnoreFile, isIgnored } from "./gitignore.ts";
import { hasWildcard, nameMatcher } from "./glob.ts";
import { LIMITS } from "./limits.ts";
import { sortedIncludes, sortedUnique } from "./lists.ts";
import { basename, child, dirname, extension, isOutside, isWithin, join, relative, selfAndParents } from "./paths.ts";
import type { EntryInfo, FileSource } from "./source.ts";
import { decodeText } from "./text.ts";
import { type Folder, type Tree, type Unopened, walk } from "./walk.ts";

/** A folder above the scanned one. */
export interface FolderAbove {
  /** "..", "../.." and so on. */
  readonly path: string;
  /** The way back down from it to the scanned folder. */
  readonly down: string;
}

export interface RepoOptions {
  /** Paths to leave out even if git tracks them, written as in .gitignore, with `{a,b}` as well. */
  readonly ignore?: readonly string[];
}

/** The index of a scanned folder: what is in it, the text of its files, and what went wrong reading them. */
export class Repo {
  readonly #tree: Tree;
  readonly #texts = new Map<string, string | null>();
  readonly #diagnostics: Diagnostic[] = [];
  #byExtension: Map<string, string[]> | null = null;
  #above: { folders: FolderAbove[]; refused: boolean } | null = null;

  constructor(readonly source: FileSource, { ignore = [] }: RepoOptions = {}) {
    this.#tree = walk(source, ignore, {
      linkFault: (path) => this.#fault(path),
      ignoreText: (path) => this.#load(path, LIMITS.fileBytes),
    });
    this.#diagnostics.push(...this.#tree.diagnostics);
  }

  /** Every walked folder, parents before children. */
  get folders(): Iterable<Folder> {
    return this.#tree.folders.values();
  }

  get unopened(): readonly Unopened[] {
    return this.#tree.unopened;
  }

  hasFolder(path: string): boolean {
    return this.#tree.folders.has(path);
  }

  /** Whether the walk found this file. Paths that start with ".." are looked up on disk. */
  has(path: string): boolean {
    if (isOutside(path)) return this.info(path)?.kind === "file";
    return sortedIncludes(this.namesIn(dirname(path)), basename(path));
  }

  /** Whether git would ignore a path, which need not exist. One that is no file here is also tried as a folder. */
  isIgnored(path: string): boolean {
    if (isOutside(path) || this.has(path)) return false;
    const rules: IgnoreFile[] = [];
    return selfAndParents(path).reverse().slice(1).some((step) => {
      const folder = dirname(step);
      rules.unshift(new IgnoreFile(folder, this.text(child(folder, ".gitignore")) ?? ""));
      return isIgnored(rules, folder, basename(step), true);
    });
  }

  /** Names of the files directly in a folder. */
  namesIn(folder: string): readonly string[] {
    return this.#tree.folders.get(folder)?.files ?? [];
  }

  /** Paths of the folders directly in a folder. */
  foldersIn(folder: string): string[] {
    return this.#tree.folders.get(folder)?.folders.map(({ path }) => path) ?? [];
  }

  /** The first of these paths that exists under `folder`. The last segment of each may hold wildcards. */
  find(folder: string, patterns: readonly string[]): string | null {
    for (const pattern of patterns) {
      const path = pattern.includes("/") ? join(folder, pattern) : child(folder, pattern);
      if (hasWildcard(pattern)) {
        const name = this.namesIn(dirname(path)).find(nameMatcher(basename(pattern)));
        if (name) return child(dirname(path), name);
      } else if (this.has(path)) return path;
    }
    return null;
  }

  /** A folder and every walked folder under it. `enter` can keep a sub-tree out. */
  *foldersUnder(folder: string, enter: (path: string) => boolean = () => true): Generator<Folder> {
    const start = this.#tree.folders.get(folder);
    const queue = start ? [start] : [];
    for (const next of queue) {
      yield next;
      for (const subfolder of next.folders) if (enter(subfolder.path)) queue.push(subfolder);
    }
  }

  /** Paths of the files under a folder, shallowest first. */
  *filesUnder(folder: string, enter?: (path: string) => boolean): Generator<string> {
    for (const { path, files } of this.foldersUnder(folder, enter)) for (const name of files) yield child(path, name);
  }

  /** Paths of all files with this extension (".py"; "" for none), shallowest first. */
  withExtension(ending: string): readonly string[] {
    if (!this.#byExtension) {
      this.#byExtension = new Map();
      for (const path of this.filesUnder(".")) {
        const key = extension(path);
        const paths = this.#byExtension.get(key);
        if (paths) paths.push(path);
        else this.#byExtension.set(key, [path]);
      }
    }
    return this.#byExtension.get(ending) ?? [];
  }

  /** Paths of all files with this name, shallowest first. */
  named(name: string): string[] {
    return [...this.folders].filter(({ files }) => sortedIncludes(files, name)).map(({ path }) => child(path, name));
  }

  /** What is on disk at a path, even where the walk did not go; null if nothing, or if it may not be looked at. */
  info(path: string): EntryInfo | null {
    if (isOutside(path) && !this.#isUnderFolderAbove(path)) return null;
    try {
      return this.source.info(path);
    } catch {
      return null;
    }
  }

  /**
   * A file's text with "\n" line endings, or null. A missing file is no fault; any other failure leaves a diagnostic.
   * Files that the walk pruned can be read too, but never through a link that leads out.
   */
  text(path: string, maxBytes: number = LIMITS.fileBytes): string | null {
    let text = this.#texts.get(path);
    if (text === undefined) {
      const indexed = !isOutside(path) && !this.#tree.links.has(path) && this.has(path);
      const fault = indexed || !this.info(path) ? null : this.#fault(path);
      if (fault) this.unusable({ file: path }, `not read: ${fault}`);
      text = indexed || (!fault && this.info(path)) ? this.#load(path, maxBytes) : null;
      this.#texts.set(path, text);
    }
    return text;
  }

  /** Resolves a path written in a file, such as an include. One that leaves the scanned folder gives a note and null. */
  follow(from: Evidence, reference: string): string | null {
    const path = join(dirname(from.file), reference.replaceAll("\\", "/"));
    if (!isOutside(path)) return path;
    this.note(`${reference} lies outside the scanned folder and was not read`, from);
    return null;
  }

  /** The folders above, nearest first, up to the git root. Only a workspace root is looked for there. */
  get above(): readonly FolderAbove[] {
    return (this.#above ??= this.#climb()).folders;
  }

  /** Whether a missing permission cut the climb short, so that an enclosing workspace may have gone unseen. */
  get aboveRefused(): boolean {
    return (this.#above ??= this.#climb()).refused;
  }

  note(message: string, at?: Evidence): void {
    this.#diagnostics.push({ message, at });
  }

  /** Records that a file could not be used at all. */
  unusable(at: Evidence, cause: string): void {
    this.#diagnostics.push({ message: cause, at, unusable: true });
  }

  /** Why a file could not be used, or null. */
  faultIn(file: string): string | null {
    const found = this.#diagnostics.find(({ at, unusable }) => unusable && at?.file === file);
    return found ? describe(found) : null;
  }

  /** Every diagnostic so far, as sorted lines. Read it last: reading files adds to it. */
  notes(): string[] {
    return sortedUnique(this.#diagnostics.map(describe));
  }

  #climb(): { folders: FolderAbove[]; refused: boolean } {
    const folders: FolderAbove[] = [];
    const names = this.source.root.split("/").slice(1);
    for (let path = "."; folders.length < Math.min(LIMITS.foldersAbove, names.length - 1);) {
      try {
        if (this.source.info(child(path, ".git"))) break;
      } catch {
        break;
      }
      path = join(path, "..");
      if (!this.source.mayRead(path)) return { folders, refused: true };
      folders.push({ path, down: names.slice(-folders.length - 1).join("/") });
    }
    return { folders, refused: false };
  }

  #isUnderFolderAbove(path: string): boolean {
    const top = this.above.at(-1);
    return top !== undefined && !path.startsWith("/") && !isWithin(`${top.path}/..`, path);
  }

  /** Why a path that may pass through links must not be opened, or null. */
  #fault(path: string): string | null {
    try {
      const real = this.source.realPath(path);
      const bound = isOutside(path) ? this.source.realPath(this.above.at(-1)?.path ?? ".") : this.source.root;
      if (!isWithin(bound, real) && bound !== "/") return "it links outside the scanned folder";
      const target = this.source.info(relative(this.source.root, real));
      return target?.kind === "file" ? null : "it is not a regular file";
    } catch (error) {
      return `it cannot be resolved (${causeOf(error)})`;
    }
  }

  #load(path: string, maxBytes: number): string | null {
    try {
      let info = this.source.info(path);
      if (info?.kind === "link") info = this.source.info(relative(this.source.root, this.source.realPath(path)));
      if ((info?.size ?? 0) <= maxBytes) return decodeText(this.source.read(path));
      this.unusable({ file: path }, `not read: larger than the limit of ${maxBytes / 2 ** 20} MiB`);
    } catch (error) {
      this.unusable({ file: path }, `not read: ${causeOf(error)}`);
    }
    return null;
  }
}
