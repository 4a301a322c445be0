// The features without which a file's tests are not compiled, so that a run would pass with none.
import { child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { CargoTarget } from "./targets.ts";

const FILE_GATE = /^#!\[cfg\(([^\]]{1,300})\)\]/gm;
const GATED_MODULE =
  /#\[cfg\(([^\]]{1,300})\)\](?=(?:\s{0,80}(?:#\[[^\]]{0,300}\]|\/\/.{0,300}\n)){0,8}\s{0,80}(?:pub(?:\([\w :]{1,40}\))? )?mod (\w{1,80}) ?([;{]))/g;

/** Of alternatives, the first is enough. `any(test, …)` holds in every test run. */
function featuresOf(condition: string): string[] {
  const required = condition.replace(/not\([^)]*\)/g, "")
    .replace(/any\(([^()]*)\)/g, (_, list: string) => /(?:^|,)\s*test\b/.test(list) ? "" : list.split(",")[0]);
  return [...required.matchAll(/\bfeature ?= ?"([\w+-]+)"/g)].map(([, feature]) => feature);
}

function gatesIn(text: string, isWanted: (name: string, isInline: boolean) => boolean): string[] {
  const modules = [...text.matchAll(GATED_MODULE)].filter(([, , name, end]) => isWanted(name, end === "{"));
  return [...text.matchAll(FILE_GATE), ...modules].flatMap(([, condition]) => featuresOf(condition));
}

/** `path` leads from the target's root to the file's module. `inline` names the file's modules that hold tests. */
export function gatingFeatures(
  repo: Repo,
  target: CargoTarget,
  path: readonly string[],
  text: string,
  inline: readonly string[],
): string[] {
  const declared = path.flatMap((module, depth) => {
    const folder = child(dirname(target.file), path.slice(0, depth).join("/"));
    const parent = depth === 0
      ? repo.text(target.file)
      : repo.text(`${folder}.rs`) ?? repo.text(child(folder, "mod.rs"));
    return gatesIn(parent ?? "", (name) => name === module);
  });
  return [
    ...target.requiredFeatures,
    ...declared,
    ...gatesIn(text, (name, isInline) => isInline && inline.includes(name)),
  ];
}
