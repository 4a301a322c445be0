// go.mod and go.work, which share one line-based syntax.
import type { Evidence } from "../../core/facts.ts";
import type { Repo } from "../../core/repo.ts";
import { readManifestText } from "../../formats/document.ts";

/** One line's statement. Inside a block such as `require ( ... )`, the verb is the block's. */
export interface Directive {
  readonly verb: string;
  readonly args: readonly string[];
  readonly isIndirect: boolean;
  readonly evidence: Evidence;
}

const TOKEN = /\/\/.*|"[^"]*"?|`[^`]*`?|[()]|(?:[^\s()"`/]|\/(?!\/)){1,1024}/g;
const VERB = /^[a-z]+$/;

/** The statements of a file. One that Go itself could not parse is recorded as unusable. */
export function readDirectives(repo: Repo, file: string): Directive[] {
  const directives: Directive[] = [];
  let block: Pick<Directive, "verb" | "evidence"> | null = null;
  for (const [index, line] of readManifestText(repo, file).split("\n").entries()) {
    const evidence = { file, line: index + 1 };
    const tokens: string[] = line.match(TOKEN) ?? [];
    const comment = tokens.at(-1)?.startsWith("//") ? tokens.pop() as string : "";
    if (tokens.length === 0) continue;
    if (block && tokens[0] === ")") {
      block = null;
      continue;
    }
    const verb: string = block?.verb ?? tokens.shift() as string;
    if (!VERB.test(verb) || (tokens.length === 0) || (verb === "require" && tokens.length < 2 && tokens[0] !== "(")) {
      repo.unusable(evidence, "not a valid Go module file: this line is not a whole directive");
      return directives;
    }
    if (tokens[0] === "(") block = tokens.includes(")") ? null : { verb, evidence };
    else {
      const args = tokens.map((token) => token.replace(/^["`]|["`]$/g, ""));
      directives.push({ verb, args, isIndirect: /^\/\/\s*indirect(?:;|\s*$)/.test(comment), evidence });
    }
  }
  if (block) repo.unusable(block.evidence, `not a valid Go module file: the ${block.verb} block is never closed`);
  return directives;
}

export function withVerb(directives: readonly Directive[], verb: string): Directive[] {
  return directives.filter((directive) => directive.verb === verb);
}

/** What `replace` puts in place of each module: a folder, or another module with its version. */
export function replacementsIn(directives: readonly Directive[]): Map<string, Directive> {
  return new Map(
    withVerb(directives, "replace").map((directive) => [
      directive.args[0],
      { ...directive, args: directive.args.slice(directive.args.indexOf("=>") + 1) },
    ]),
  );
}
