// The pieces of a Makefile's text.
import type { Evidence } from "../../../core/facts.ts";

export interface Line {
  /** With its continuations, each still after its backslash and line break. */
  readonly text: string;
  readonly evidence: Evidence;
}

export interface Assignment {
  readonly name: string;
  readonly operator: string;
  readonly value: string;
  /** `export`, `override` and `private`. */
  readonly modifiers: readonly string[];
}

function continues(text: string): boolean {
  let start = text.length;
  while (text[start - 1] === "\\") start--;
  return (text.length - start) % 2 === 1;
}

export function logicalLines(text: string, cite: (index: number) => Evidence): Line[] {
  const physical = text.split("\n");
  const lines: Line[] = [];
  for (let index = 0; index < physical.length; index++) {
    const start = index;
    while (continues(physical[index]) && index + 1 < physical.length) index++;
    lines.push({ text: physical.slice(start, index + 1).join("\n"), evidence: cite(start) });
  }
  return lines;
}

/** The index of the bracket that closes the one at `start`, or the text's length. */
export function closingBracket(text: string, start: number): number {
  const [open, close] = text[start] === "(" ? "()" : "{}";
  for (let index = start, depth = 0; index < text.length; index++) {
    if (text[index] === open) depth++;
    else if (text[index] === close && --depth === 0) return index;
  }
  return text.length;
}

/** The index of the first of these characters that is in no `$(…)`, or -1. */
export function indexOutsideReferences(text: string, characters: string): number {
  for (let index = 0; index < text.length; index++) {
    if (text[index] === "$") index = /[({]/.test(text[index + 1] ?? "") ? closingBracket(text, index + 1) : index + 1;
    else if (text[index] === "\\" && text[index + 1] === "#") index++;
    else if (characters.includes(text[index])) return index;
  }
  return -1;
}

/** A function's arguments. The last takes the rest. */
export function splitArguments(text: string, most = Infinity): string[] {
  const args: string[] = [];
  let start = 0;
  for (let index = 0; index < text.length && args.length < most - 1; index++) {
    if (text[index] === "(" || (text[index] === "{" && text[index - 1] === "$")) index = closingBracket(text, index);
    else if (text[index] === ",") {
      args.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...args, text.slice(start)];
}

export function withoutContinuations(text: string): string {
  const parts = text.split("\\\n");
  return parts.length === 1 ? text : parts.map((part) => part.trim()).join(" ");
}

export function withoutComment(text: string): string {
  const start = text.includes("#") ? indexOutsideReferences(text, "#") : -1;
  return (start < 0 ? text : text.slice(0, start)).replaceAll("\\#", "#");
}

/** Null for a line that is no assignment. */
export function assignmentIn(line: string): Assignment | null {
  const index = indexOutsideReferences(line, ":=");
  const colons = index < 0 ? undefined : /^:{0,3}=/.exec(line.slice(index, index + 4))?.[0];
  if (!colons) return null;
  const start = colons === "=" && /[+?!]/.test(line[index - 1] ?? "") ? index - 1 : index;
  const [, modifiers, name] = /^((?:(?:export|override|private)\s+){0,3})(.*)$/s.exec(line.slice(0, start).trim()) ??
    [];
  const end = index + colons.length;
  return {
    name,
    operator: line.slice(start, end),
    value: line.slice(end).trimStart(),
    modifiers: modifiers.split(/\s+/),
  };
}
