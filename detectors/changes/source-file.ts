import type { Repo } from "../core/repo.ts";
import { isMedia } from "./file-kinds.ts";
import { hashOf, WordCounts } from "./word-counts.ts";

const MOST_IDENTIFIERS = 1500;

/** A file that is searched. A deleted one has no text. */
export class SourceFile {
  readonly text: string;
  #words: WordCounts | null = null;
  #identifiers: string[] | null = null;

  constructor(repo: Repo, readonly path: string) {
    this.text = isMedia(path) ? "" : repo.text(path) ?? "";
  }

  get words(): WordCounts {
    return this.#words ??= new WordCounts(this.text);
  }

  /** Its distinct identifiers, but for the shortest, in the order in which they first occur. */
  get identifiers(): readonly string[] {
    return this.#identifiers ??= [...new Set(this.text.match(/[A-Za-z_]\w{3,}/g))].slice(0, MOST_IDENTIFIERS);
  }

  mentions(identifier: string): boolean {
    return this.words.of(hashOf(identifier)) > 0;
  }

  /** What a global pattern captures, by whichever of its groups took part. */
  captures(pattern: RegExp): string[] {
    return Array.from(this.text.matchAll(pattern), (match) => match.slice(1).find(Boolean) ?? "");
  }
}
