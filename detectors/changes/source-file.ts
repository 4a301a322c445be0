import type { Repo } from "../core/repo.ts";
import { isMedia } from "./file-kinds.ts";
import { wordsIn } from "./names.ts";
import { hashOf, WordCounts } from "./word-counts.ts";

const MOST_IDENTIFIERS = 1500;
/** A word that a file has this often is plainly one of its topics. */
const TOPIC_COUNT = 20;

/** A file that is searched. A deleted one has no text. */
export class SourceFile {
  readonly text: string;
  #words: WordCounts | null = null;
  #identifiers: string[] | null = null;
  #topics: Map<string, number> | null = null;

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

  /** From 0 to 1: how much a word, alone or as part of identifiers, is a topic of the file. */
  dwellsOn(word: string): number {
    this.#topics ??= this.#countTopics();
    return Math.min(1, Math.log1p(this.#topics.get(word) ?? 0) / Math.log(TOPIC_COUNT));
  }

  /** What a global pattern captures, by whichever of its groups took part. */
  captures(pattern: RegExp): string[] {
    return Array.from(this.text.matchAll(pattern), (match) => match.slice(1).find(Boolean) ?? "");
  }

  #countTopics(): Map<string, number> {
    const counts = new Map<string, number>();
    for (const identifier of this.identifiers) {
      const count = this.words.of(hashOf(identifier));
      for (const word of wordsIn(identifier)) counts.set(word, (counts.get(word) ?? 0) + count);
    }
    return counts;
  }
}
