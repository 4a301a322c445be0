// Megabytes of tests are searched for hundreds of identifiers. Counting hashes makes no string for each word, which is
// several times quicker than a regular expression and a Set.

const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
/** Code has a new word about every fifty characters. */
const CHARACTERS_FOR_A_SLOT = 24;
const FEWEST_SLOTS = 256;
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

/** An identifier, in the form that `WordCounts` looks up. */
export function hashOf(word: string): number {
  let hash = FNV_START;
  for (let index = 0; index < word.length; index++) hash = Math.imul(hash ^ word.charCodeAt(index), FNV_PRIME);
  return hash;
}

/** `slots` is an open-addressed table of pairs: a hash, then its count. */
function slotOf(slots: Int32Array, hash: number): number {
  const mask = slots.length - 2;
  let slot = (hash ^ (hash >>> 15)) & mask;
  while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
  return slot;
}

/** Returns the number of distinct words. Once the table is nearly full, only those that it has are counted. */
function countInto(slots: Int32Array, text: string): number {
  const room = (slots.length * 0.45) | 0;
  let distinct = 0;
  let hash = FNV_START;
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : 0;
    if (code < 128 && IN_WORD[code] === 1) hash = Math.imul(hash ^ code, FNV_PRIME);
    else if (hash !== FNV_START) {
      const slot = slotOf(slots, hash);
      if (slots[slot + 1] !== 0) slots[slot + 1]++;
      else if (distinct < room) {
        slots[slot] = hash;
        slots[slot + 1] = 1;
        distinct++;
      }
      hash = FNV_START;
    }
  }
  return distinct;
}

/** How often each identifier occurs in a text. */
export class WordCounts {
  readonly #slots: Int32Array;
  readonly distinct: number;

  constructor(text: string) {
    this.#slots = new Int32Array(2 * 2 ** Math.ceil(Math.log2(FEWEST_SLOTS + text.length / CHARACTERS_FOR_A_SLOT)));
    this.distinct = countInto(this.#slots, text);
  }

  of(hash: number): number {
    return this.#slots[slotOf(this.#slots, hash) + 1];
  }
}
