import { command } from "../../core/command.ts";
import type { Evidence } from "../../core/facts.ts";
import { LIMITS } from "../../core/limits.ts";
import { words } from "../../core/lists.ts";
import { dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";
import { plainBook, type Task, type TaskBook } from "../book.ts";
import { callsIn } from "../calls.ts";

interface Line {
  text: string;
  readonly evidence: Evidence;
}

const VARIABLE = /^(?:export |override )?([\w.-]+)[ \t]*(\+|\?|:{1,2}|!)?=[ \t]*(.*)/s;
const RULE = /^([^\s:=#][^:=#]*)::?(?!=)([^#;]*)(?:;(.*))?/s;
const LONGEST_EXPANSION = 4096;

/** Logical lines, with continuations joined and local includes read in place. */
function linesOf(repo: Repo, file: string, included: Set<string>): Line[] {
  const lines: Line[] = [];
  let continues = false;
  readManifestText(repo, file).split("\n").forEach((content, index) => {
    const text = content.endsWith("\\") ? content.slice(0, -1) : content;
    if (continues) lines[lines.length - 1].text += ` ${text.trim()}`;
    else lines.push({ text, evidence: { file, line: index + 1 } });
    continues = text !== content;
  });
  return lines.flatMap((line) => {
    const name = /^-?include +([\w./-]+\.(?:mk|make))\s*$/.exec(line.text)?.[1];
    const path = name ? repo.follow(line.evidence, name) : null;
    if (!path || included.has(path) || included.size > LIMITS.includeChain) return [line];
    return linesOf(repo, path, included.add(path));
  });
}

/** Substitutes the variables that the file sets; the others stay, and make their words dynamic. */
function expandVariables(text: string, variables: ReadonlyMap<string, string>): string {
  for (let round = 0; round < 4 && text.length < LONGEST_EXPANSION; round++) {
    text = text.replace(/\$\$|\$[({]([\w.-]+)[)}]/g, (whole, name?: string) => variables.get(name ?? "") ?? whole);
  }
  return text.replaceAll("$$", "$");
}

function readTasks(repo: Repo, file: string, book: TaskBook): ReadonlyMap<string, Task> {
  const variables = new Map([["MAKE", "make"], ["CURDIR", "."]]);
  const rules = new Map<string, { evidence: Evidence; needs: string[]; body: Line[] }>();
  let bodies: Line[][] = [];
  for (const { text, evidence } of linesOf(repo, file, new Set([file]))) {
    let match;
    if (text.startsWith("\t")) bodies.forEach((body) => body.push({ text, evidence }));
    else if ((match = VARIABLE.exec(text))) {
      const [, name, kind, written] = match;
      const value = (kind === "!" ? `$(${written})` : written.split("#", 1)[0].trim()).slice(0, LONGEST_EXPANSION / 8);
      if (kind !== "+" && (kind !== "?" || !variables.has(name))) variables.set(name, value);
    } else if ((match = RULE.exec(text)) && !match[2].includes("=")) {
      const [, names, needs, inline] = match;
      bodies = words(names).filter((name) => !/^\.|[%$]/.test(name)).slice(0, 32).map((name) => {
        const rule = rules.get(name) ?? { evidence, needs: [], body: [] };
        rules.set(name, rule);
        for (const needed of words(needs)) rule.needs.push(needed);
        if (inline) rule.body.push({ text: inline, evidence });
        return rule.body;
      });
    }
  }
  const callsOf = ({ text, evidence }: Line) =>
    callsIn(expandVariables(text, variables).replace(/^[\s@+-]+/, ""), dirname(file), () => evidence);
  return new Map([...rules].map(([name, { evidence, needs, body }]) => [name, {
    evidence,
    steps: () => [...needs.map((needed) => ({ book, name: needed })), ...body.flatMap(callsOf)],
  }]));
}

export function readBook(repo: Repo, folder: string, file: string): TaskBook {
  const book: TaskBook = plainBook({
    runner: "Make",
    folder,
    calledAs: [["make"], ["gmake"]],
    valued: ["-C", "--directory", "-f", "--file"],
    takesSeveral: true,
    defaultTask: () => [...book.names()][0],
    read: () => readTasks(repo, file, book),
    start: (name, args) => args.length === 0 ? command(folder, ["make", name]) : null,
  });
  return book;
}
