// EDN, and as much of Clojure's syntax as project files use. Metadata, quotes and tags are dropped.
import { SyntaxFault } from "../core/diagnostics.ts";
import { LIMITS } from "../core/limits.ts";
import type { Repo } from "../core/repo.ts";
import { lineAt } from "../core/text.ts";
import { parseOrRecord } from "./document.ts";

export interface Form {
  /** A `word` is a symbol, a keyword or a number. A set counts as a map. */
  readonly type: "list" | "vector" | "map" | "string" | "word";
  /** Empty for a collection. */
  readonly text: string;
  readonly items: readonly Form[];
  readonly offset: number;
}

const TOKEN = /[\s,]+|;.*|#!.*|"(?:[^"\\]+|\\[^])*"?|\\[^]\w*|#_|#\?@?|#:[^\s{]*|~@|[()[\]{}#^'`~@]|[^\s,()[\]{}";]+/g;
const COLLECTIONS = new Map<string, [Form["type"], string]>([
  ["(", ["list", ")"]],
  ["[", ["vector", "]"]],
  ["{", ["map", "}"]],
]);
const IGNORED = /^(?:[\s,;'`~@]|#[!?:])/;

/** The forms at the top of a text, one by one. Throws SyntaxFault where brackets do not match. */
export function* parseEdn(text: string): Generator<Form> {
  const tokens = text.matchAll(TOKEN);

  /** Null at the bracket `closer`, or at the end if that is empty. */
  function next(closer: string, depth: number): Form | null {
    if (depth > LIMITS.nesting) throw new RangeError("nested too deeply");
    for (let step = tokens.next(); !step.done; step = tokens.next()) {
      const { 0: token, index: offset } = step.value;
      const collection = COLLECTIONS.get(token);
      if (collection) {
        const items: Form[] = [];
        for (let item; (item = next(collection[1], depth + 1));) items.push(item);
        return { type: collection[0], text: "", items, offset };
      }
      if (token === closer) return null;
      if (")]}".includes(token)) throw new SyntaxFault(`unexpected ${token}`, lineAt(text, offset));
      if (token[0] === '"') {
        return { type: "string", text: token.slice(1, -1).replace(/\\(["\\])/g, "$1"), items: [], offset };
      }
      const isTag = token === "#" && /[a-z]/i.test(text[offset + 1] ?? "");
      if (token === "#_" || token === "^" || isTag) {
        if (!next(closer, depth + 1)) return null;
      } else if (token !== "#" && !IGNORED.test(token)) return { type: "word", text: token, items: [], offset };
    }
    if (closer) throw new SyntaxFault(`a ${closer} is missing`, lineAt(text, text.trimEnd().length));
    return null;
  }

  for (let form; (form = next("", 0));) yield form;
}

/** A file that cannot be parsed is recorded as unusable, and has no forms. */
export function readEdn(repo: Repo, file: string): Form[] {
  return parseOrRecord(repo, file, "EDN", (text) => [...parseEdn(text)]) ?? [];
}

/** The keys and values of a map, or of any forms that alternate so. */
export function entriesOf(form: Pick<Form, "items"> | undefined): [Form, Form][] {
  const items = form?.items ?? [];
  return items.flatMap((key, index): [Form, Form][] =>
    index % 2 === 0 && items[index + 1] ? [[key, items[index + 1]]] : []
  );
}

export function formAt(form: Pick<Form, "items"> | undefined, key: string): Form | undefined {
  return entriesOf(form).find(([{ text }]) => text === key)?.[1];
}

/** The strings and words directly in a collection. */
export function textsOf(form: Form | undefined): string[] {
  return form?.items.flatMap(({ text }) => text || []) ?? [];
}
