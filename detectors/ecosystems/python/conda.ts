// conda's environment.yml.
import { type Fact, fact } from "../../core/facts.ts";
import type { Repo } from "../../core/repo.ts";
import { stringsOf, valueAt } from "../../formats/document.ts";
import { readYaml } from "../../formats/yaml.ts";
import { readRequirementLines } from "./requirement-files.ts";
import { normalName, type Requirement, type RequirementSet } from "./requirements.ts";

export interface CondaEnvironment {
  readonly file: string;
  readonly name: string | null;
  readonly python: Fact<string> | null;
  readonly set: RequirementSet;
  /** Requirements files that its `pip` list includes. */
  readonly files: readonly string[];
}

/** `channel::name=version=build`. A single `=` pins the parts that are written. */
const MATCH_SPEC = /^(?:[\w./-]+::)?(\w[\w.-]*) ?(?:==? ?([\w.*]+)|([<>!~\d][^#]*))?/;

/** Null when the file is some other tool's `environment.yml`. */
export function readCondaEnvironment(repo: Repo, file: string): CondaEnvironment | null {
  const doc = readYaml(repo, file);
  if (!doc.has("dependencies") && !repo.faultIn(file)) return null;
  const items = doc.list("dependencies");
  const packages = items.flatMap((item, index): Requirement[] => {
    const [, name, pin, range] = MATCH_SPEC.exec(typeof item === "string" ? item : "") ?? [];
    if (!name) return [];
    const evidence = doc.cite("dependencies", index);
    const written = pin ? `==${pin}` : range?.trim() ?? null;
    return [{ name: normalName(name), range: written, scope: "runtime", extras: [], evidence }];
  });
  const pipLines = items.flatMap((item, index) =>
    stringsOf(valueAt(item, "pip")).map((text) => ({ text, evidence: doc.citeText(["dependencies", index], text) }))
  );
  const pip = readRequirementLines(repo, pipLines, "runtime");
  const python = packages.find(({ name }) => name === "python");
  const requirements = [...packages.filter(({ name }) => name !== "python" && name !== "pip"), ...pip.requirements];
  return {
    file,
    name: doc.string("name"),
    python: python?.range ? fact(python.range, python.evidence) : null,
    set: { kind: "conda", name: file, requirements, includes: pip.includes, evidence: { file } },
    files: pip.files,
  };
}
