// The commands of a CMake file, and the truth of its conditions.
import type { Evidence } from "../core/facts.ts";
import { oncePer, oncePerKey } from "../core/memo.ts";
import type { Repo } from "../core/repo.ts";
import { readManifestText } from "./document.ts";
import { noteCutShort } from "./script-manifest.ts";
import { citeOffset } from "./source-code.ts";
import { allHold, anyHolds, type Truth } from "./truth.ts";

export interface Argument {
  readonly text: string;
  readonly isQuoted: boolean;
}

export interface Statement {
  /** In lower case. */
  readonly name: string;
  readonly args: readonly Argument[];
  readonly evidence: Evidence;
}

// Every alternative also ends at the end of the text, so that none can fail and backtrack.
const TOKEN = /#?\[(=*)\[[^]*?(?:\]\1\]|$)|#.*|"((?:[^"\\]+|\\[^]?)*)"?|[()]|(?:[^\s()#"\\]+|\\[^]?)+/g;

function parse(repo: Repo, file: string): Statement[] {
  const text = readManifestText(repo, file);
  const statements: Statement[] = [];
  let args: Argument[] = [];
  let [depth, name, start] = [0, "", 0];
  for (const { 0: token, 2: quoted, index } of text.matchAll(TOKEN)) {
    if (token.startsWith("#")) continue;
    if (depth === 0) {
      if (token === "(") [depth, args] = [1, []];
      else [name, start] = [token.toLowerCase(), index];
      continue;
    }
    if (token === "(") depth++;
    if (token === ")") depth--;
    if (depth > 0) args.push({ text: quoted ?? token, isQuoted: quoted !== undefined });
    else statements.push({ name, args, evidence: citeOffset(file, text, start) });
  }
  if (depth > 0) noteCutShort(repo, file, text);
  return statements;
}

const readersFor = oncePer((repo: Repo) => oncePerKey((file: string) => parse(repo, file)));

export function readCMake(repo: Repo, file: string): readonly Statement[] {
  return readersFor(repo)(file);
}

/** Stands in a value for a part that only running CMake would give. */
export const UNKNOWN = "\0";

export function truthOf(value: string): Truth {
  return value.includes(UNKNOWN) ? null : !/^(?:|0|off|no|false|n|ignore|(?:.*-)?notfound)$/i.test(value);
}

export interface Surroundings {
  valueOf(name: string): string | undefined;
  /** The answer to a test of one word, such as `EXISTS` or `TARGET`. */
  holds(test: string, word: string): Truth;
}

const CONSTANT = /^(?:|[\d.]+|on|off|yes|no|true|false|y|n|ignore)$/i;
const TESTS_OF_ONE = ["DEFINED", "EXISTS", "TARGET", "COMMAND", "POLICY", "TEST", "IS_DIRECTORY", "IS_ABSOLUTE"];
const COMPARISON = /^(?:(?:STR|VERSION_|PATH_)?(?:EQUAL|LESS|GREATER)(?:_EQUAL)?|MATCHES|IN_LIST|IS_NEWER_THAN)$/;

function compare(left: string, operator: string, right: string): Truth {
  if (left.includes(UNKNOWN) || right.includes(UNKNOWN)) return null;
  if (operator === "IN_LIST") return right.split(";").includes(left);
  if (operator === "MATCHES") return /^\w+$/.test(right) ? left.includes(right) : null;
  return /^(?:STR|PATH_)?EQUAL$/.test(operator) ? left === right : null;
}

/** Evaluates the arguments of an `if`, once their variables are expanded. */
export function evaluateCondition(args: readonly Argument[], around: Surroundings): Truth {
  let index = 0;
  const takes = (word: string): boolean => args[index]?.text === word && !args[index].isQuoted && ++index > 0;
  const operand = ({ text, isQuoted }: Argument): string => isQuoted ? text : around.valueOf(text) ?? text;

  function single(): Truth {
    if (takes("NOT")) {
      const truth = single();
      return truth === null ? null : !truth;
    }
    if (takes("(")) {
      const truth = whole();
      takes(")");
      return truth;
    }
    const first = args[index++];
    if (!first) return false;
    if (TESTS_OF_ONE.includes(first.text)) return around.holds(first.text, args[index++]?.text ?? "");
    if (index + 1 < args.length && COMPARISON.test(args[index].text)) {
      return compare(operand(first), args[index++].text, operand(args[index++]));
    }
    const isLiteral = first.isQuoted || CONSTANT.test(first.text) || first.text.includes(UNKNOWN);
    return truthOf(isLiteral ? first.text : around.valueOf(first.text) ?? "");
  }

  // CMake gives AND no precedence over OR.
  function whole(): Truth {
    let truth = single();
    for (let isOr; (isOr = takes("OR")) || takes("AND");) {
      const both = [truth, single()];
      truth = isOr ? anyHolds(both) : allHold(both);
    }
    return truth;
  }
  return args.length > 200 ? null : whole();
}
