// The decorated functions at the top level of a Python script, which nox and Invoke take for tasks.
import type { Repo } from "../../../core/repo.ts";
import { withinLimit } from "./sessions.ts";

export interface PythonFunction {
  readonly name: string;
  readonly decorators: string;
  readonly parameters: string;
  readonly body: string;
  readonly bodyOffset: number;
}

const DECORATED = /^(@[^]{0,600}?)^def (\w+)\(((?:[^()]|\([^()]{0,200}\)){0,2000})\)/gm;
const LONGEST_FUNCTION = 16_384;

/** `text` has no comments. One of a function's decorators must fit `decorator`. */
export function decoratedFunctions(repo: Repo, file: string, text: string, decorator: RegExp): PythonFunction[] {
  const found = [...text.matchAll(DECORATED)].filter(([, lines]) =>
    lines.split("\n").some((line) => decorator.test(line))
  );
  return withinLimit(repo, file, found).map(({ 0: heading, 1: decorators, 2: name, 3: parameters, index }) => {
    const bodyOffset = index + heading.length;
    const [body] = text.slice(bodyOffset, bodyOffset + LONGEST_FUNCTION).split(/\n(?=[@\w])/, 1);
    return { name, decorators, parameters, body, bodyOffset };
  });
}
