// Every word of a register as if it were an entry, so that a finding can cite the line that names its package.
import { markdownLines } from "../formats/markdown.ts";
import type { Entry } from "./entries.ts";
import { isName, tokenize } from "./tokens.ts";

const LONGEST_NAME = 3;

export function mentionsIn(text: string): Entry[] {
  // Tags would otherwise run into the name that they strike out.
  const untagged = text.replace(/<\/?\w{1,10}>/g, (tag) => " ".repeat(tag.length));
  return markdownLines(untagged).flatMap(({ start, end, number }) => {
    const names = tokenize(untagged, { start, end }).filter(isName).map(({ text }) => text);
    return names.flatMap((_, index) =>
      names.slice(index, index + LONGEST_NAME).map((_, extra): Entry => ({
        words: [names.slice(index, index + extra + 1).join(" ")],
        versions: [],
        isWeak: false,
        slot: { start, end },
        standing: "unknown",
        isStated: false,
        line: number,
        owned: null,
      }))
    );
  });
}
