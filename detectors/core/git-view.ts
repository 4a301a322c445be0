// What git sees of the scanned folder: its ignore rules and its tracked files. Git itself is never run.
import type { Surroundings } from "./above.ts";
import { causeOf } from "./diagnostics.ts";
import { entryFrom, type GitIndex, type IndexEntry, readGitIndex } from "./git-index.ts";
import { Budget, IgnoreFile, type IgnoreTest, ignoreTest } from "./gitignore.ts";
import { LIMITS } from "./limits.ts";
import { once } from "./memo.ts";
import { basename, child, dirname, join, relative, selfAndParents } from "./paths.ts";
import type { FileSource } from "./source.ts";
import { orUnreadable, Unreadable, UnwalkedFiles } from "./unwalked-files.ts";

/** Like git, takes a file of rules or settings that cannot be read for an empty one. */
function orEmpty(read: () => string | null): string {
  const text = orUnreadable(read);
  return typeof text === "string" ? text : "";
}

export class GitView {
  /** The rules from outside the scanned folder, innermost first. */
  readonly outerRules: readonly IgnoreFile[];
  readonly budget: Budget = new Budget();
  readonly #files: UnwalkedFiles;
  readonly #top: string;
  /** The scanned folder as seen from the top. */
  readonly #down: string;
  readonly #gitFolder: string | null | Unreadable;
  readonly #ignoreFiles = new Map<string, IgnoreFile>();
  readonly #index = once(() => orUnreadable(() => this.#readIndex()));

  /** `ignoreText` gives the text of a .gitignore inside the scanned folder. */
  constructor(
    source: FileSource,
    { gitRoot, refused }: Surroundings,
    private readonly ignoreText: (path: string) => string | null,
  ) {
    this.#files = new UnwalkedFiles(source);
    this.#top = join(source.root, gitRoot ?? ".");
    this.#down = relative(this.#top, source.root);
    if (gitRoot) this.#gitFolder = orUnreadable(() => this.#files.gitFolderOf(this.#top));
    else this.#gitFolder = refused ? new Unreadable("the folders above may not be read") : null;
    this.outerRules = this.#readOuterRules();
  }

  /** The .gitignore of a folder that is known to have one. */
  ignoreFileIn(folder: string): IgnoreFile {
    let rules = this.#ignoreFiles.get(folder);
    if (!rules) {
      rules = new IgnoreFile(this.#fromTop(folder), this.ignoreText(child(folder, ".gitignore")) ?? "");
      this.#ignoreFiles.set(folder, rules);
    }
    return rules;
  }

  ignoreTestIn(folder: string, rules: readonly IgnoreFile[]): IgnoreTest {
    return ignoreTest(rules, this.#fromTop(folder), this.budget);
  }

  /** Whether a rule matches the path or a folder on the way to it, and nothing is tracked there. */
  isIgnored(path: string, isFolder: boolean, hasRules: (folder: string) => boolean): boolean {
    const rules = [...this.outerRules];
    const matches = selfAndParents(path).reverse().slice(1).some((step) => {
      if (hasRules(dirname(step))) rules.unshift(this.ignoreFileIn(dirname(step)));
      return this.ignoreTestIn(dirname(step), rules)(basename(step), step !== path || isFolder);
    });
    return matches && !this.tracksFile(path) && !this.tracksFilesIn(path);
  }

  tracksFile(path: string): boolean {
    return this.isExecutable(path) !== null;
  }

  tracksFilesIn(folder: string): boolean {
    const prefix = `${this.#fromTop(folder)}/`;
    return this.#entryFrom(prefix)?.path.startsWith(prefix) ?? false;
  }

  /** The mode that a fresh checkout would give a file; null if it is not known to be tracked. */
  isExecutable(path: string): boolean | null {
    const entry = this.#entryFrom(this.#fromTop(path));
    return entry?.path === this.#fromTop(path) ? entry.executable : null;
  }

  /** Why it is not known what is tracked, or null. */
  get indexFault(): string | null {
    const index = this.#index();
    return index instanceof Unreadable ? index.message : null;
  }

  #entryFrom(path: string): IndexEntry | undefined {
    const index = this.#index();
    return index instanceof Unreadable ? undefined : entryFrom(index, path);
  }

  #fromTop(path: string): string {
    return this.#down === "." ? path : join(this.#down, path);
  }

  /** A file of the folder that all of a repository's work trees share. */
  #sharedText(name: string): string {
    const own = this.#gitFolder;
    return typeof own === "string" ? orEmpty(() => this.#files.text(join(this.#files.commonFolderOf(own), name))) : "";
  }

  #readOuterRules(): IgnoreFile[] {
    const rules = [new IgnoreFile(".", this.#sharedText("info/exclude"))];
    for (const step of selfAndParents(this.#down).reverse().slice(1)) {
      const folder = dirname(step);
      rules.unshift(new IgnoreFile(folder, orEmpty(() => this.#files.text(join(this.#top, folder, ".gitignore")))));
      // Whoever names an ignored folder wants it scanned, as a tree of its own.
      if (ignoreTest(rules, folder, this.budget)(basename(step), true)) return [];
    }
    return rules;
  }

  #readIndex(): GitIndex {
    const folder = this.#gitFolder;
    if (folder instanceof Unreadable) throw folder;
    if (folder === null || !this.#files.find(join(folder, "index"))) return [];
    const read = (name: string): Uint8Array => {
      const bytes = this.#files.bytes(join(folder, name), LIMITS.gitIndexBytes);
      if (!bytes) throw new Error(`${name} is missing`);
      return bytes;
    };
    const hashBytes = /^[ \t]*objectformat[ \t]*=[ \t]*sha256/im.test(this.#sharedText("config")) ? 32 : 20;
    try {
      return readGitIndex(read, hashBytes);
    } catch (error) {
      if (error instanceof Unreadable) throw error;
      throw new Unreadable(`${this.#files.shown(join(folder, "index"))} cannot be read (${causeOf(error)})`);
    }
  }
}
