// The calls in a meson.build, as written.
import { codeOnly, expressionEnd } from "../../../formats/source-code.ts";

export interface FunctionCall {
  /** The variable that gets its result. */
  readonly variable: string | undefined;
  readonly args: string;
  readonly offset: number;
}

const LONGEST_CALL = 4000;

export function callsOf(text: string, name: string): FunctionCall[] {
  const code = codeOnly(text, "hash");
  return [...code.matchAll(new RegExp(String.raw`(?:\b(\w{1,80}) ?= ?)?(?<![\w.])${name} ?\(`, "g"))].map((match) => {
    const start = match.index + match[0].length;
    const length = expressionEnd(code.slice(start, start + LONGEST_CALL), 0);
    return { variable: match[1], args: text.slice(start, start + length), offset: match.index };
  });
}

/** The first argument, if it is one whole string. */
export function nameIn({ args }: FunctionCall): string | undefined {
  return /^\s*'([^'\n]+)'\s*(?:,|$)/.exec(args)?.[1];
}
