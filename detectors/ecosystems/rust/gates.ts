// The features and `--cfg` names without which a file's tests are not compiled, so that a run would pass with none.
import { child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { CargoTarget } from "./targets.ts";

const FILE_GATE = /^#!\[cfg\(([^\]]{1,300})\)\]/gm;
/** `#[cfg(…)]` on a module, past other attributes and comments: the condition, the name, and `;` or `{`. */
const GATED_MODULE =
  /#\[cfg\(([^\]]{1,300})\)\](?=(?:\s{0,80}(?:#\[[^\]]{0,300}\]|\/\/.{0,300}\n)){0,8}\s{0,80}(?:pub(?:\([\w :]{1,40}\))? )?mod (\w{1,80}) ?([;{]))/g;

/** Names that the compiler or a tool sets, never a person. */
const BUILT_IN = ["test", "unix", "windows", "debug_assertions", "doc", "doctest", "miri", "clippy", "true", "false"];

export interface Gates {
  readonly features: readonly string[];
  readonly names: readonly string[];
}

/** Of alternatives, the first is enough. `any(test, …)` holds in every test run. */
function requiredBy(condition: string): string[] {
  return condition.replace(/not\((?:[^()]|\([^()]*\))*\)/g, "")
    .replace(/any\(([^()]*)\)/g, (_, list: string) => /(?:^|,)\s*test\b/.test(list) ? "" : list.split(",")[0])
    .replace(/\b(?:all|any)\(|\s|\)/g, "").split(",");
}

function termsIn(text: string, isWanted: (name: string, isInline: boolean) => boolean): string[] {
  const modules = [...text.matchAll(GATED_MODULE)].filter(([, , name, end]) => isWanted(name, end === "{"));
  return [...text.matchAll(FILE_GATE), ...modules].flatMap(([, condition]) => requiredBy(condition));
}

/** `path` leads from the target's root to the file's module. `inline` names the file's modules that hold every test. */
export function gatesOf(
  repo: Repo,
  target: CargoTarget,
  path: readonly string[],
  text: string,
  inline: readonly string[],
): Gates {
  const declared = path.flatMap((module, depth) => {
    const folder = child(dirname(target.file), path.slice(0, depth).join("/"));
    const parent = depth === 0
      ? repo.text(target.file)
      : repo.text(`${folder}.rs`) ?? repo.text(child(folder, "mod.rs"));
    return termsIn(parent ?? "", (name) => name === module);
  });
  const terms = [...declared, ...termsIn(text, (name, isInline) => isInline && inline.includes(name))];
  return {
    features: [...target.requiredFeatures, ...terms.flatMap((term) => /^feature="([\w+-]+)"$/.exec(term)?.[1] ?? [])],
    names: terms.filter((term) => /^\w+$/.test(term) && !BUILT_IN.includes(term)),
  };
}
