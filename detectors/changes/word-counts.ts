// Megabytes of tests are searched for hundreds of identifiers. Counting hashes makes no string for each word, which is
// several times quicker than a regular expression and a Set.

const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
/** Code has a new word about every forty characters. */
const CHARACTERS_FOR_A_SLOT = 12;

function isWordCharacter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || (code >= 48 && code <= 57) ||
    (code >= 0xc0 && code < 0x2000);
}

/** An identifier, in the form that `WordCounts` looks up. */
export function hashOf(word: string): number {
  let hash = FNV_START;
  for (let index = 0; index < word.length; index++) hash = Math.imul(hash ^ word.charCodeAt(index), FNV_PRIME);
  return hash;
}

/** How often each identifier occurs in a text. */
export class WordCounts {
  /** An open-addressed table of pairs: a hash, then its count. */
  readonly #slots: Int32Array;
  readonly distinct: number = 0;

  constructor(text: string) {
    const capacity = 2 ** Math.ceil(Math.log2(256 + text.length / CHARACTERS_FOR_A_SLOT));
    const slots = this.#slots = new Int32Array(2 * capacity);
    let distinct = 0;
    for (let index = 0; index < text.length && distinct < capacity * 0.9; index++) {
      let code = text.charCodeAt(index);
      if (!isWordCharacter(code)) continue;
      let hash = FNV_START;
      do hash = Math.imul(hash ^ code, FNV_PRIME); while (
        ++index < text.length && isWordCharacter(code = text.charCodeAt(index))
      );
      const slot = this.#slotOf(hash);
      slots[slot] = hash;
      if (slots[slot + 1]++ === 0) distinct++;
    }
    this.distinct = distinct;
  }

  of(hash: number): number {
    return this.#slots[this.#slotOf(hash) + 1];
  }

  #slotOf(hash: number): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
    return slot;
  }
}
