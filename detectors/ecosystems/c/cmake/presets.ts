// The presets in CMakePresets.json that configure, build and test on any contributor's machine.
import { LIMITS } from "../../../core/limits.ts";
import { firstOf } from "../../../core/lists.ts";
import type { Repo } from "../../../core/repo.ts";
import { isTable, scalarText, stringsOf, type Table, valueAt } from "../../../formats/document.ts";
import { readJson } from "../../../formats/json.ts";

export interface Presets {
  readonly configure: string;
  readonly build: string;
  readonly test: string;
  /** The cache variables that the configure preset sets. */
  readonly settings: ReadonlyMap<string, string>;
}

/** Any other name is for one compiler, system or occasion. Best first. */
const EVERYDAY_NAMES = [
  "dev",
  "developer",
  "development",
  "default",
  "debug",
  "test",
  "tests",
  "ninja-debug",
  "release",
];

/** A preset, then those that it inherits from, nearest first. */
function lineageOf(presets: readonly Table[], name: unknown): Table[] {
  const lineage = new Set(presets.filter((preset) => preset.name === name));
  for (const { inherits } of lineage) {
    if (lineage.size > LIMITS.includeChain) break;
    for (const parent of presets) if (stringsOf(inherits).includes(parent.name as string)) lineage.add(parent);
  }
  return [...lineage];
}

function settingsOf(lineage: readonly Table[]): Map<string, string> {
  const entries = lineage.toReversed().flatMap(({ cacheVariables }) =>
    isTable(cacheVariables) ? Object.entries(cacheVariables) : []
  );
  return new Map(entries.map(([name, value]) => [name, scalarText(valueAt(value, "value") ?? value)]));
}

function worksAnywhere(lineage: readonly Table[]): boolean {
  return lineage.some(({ binaryDir }) => binaryDir) &&
    !lineage.some(({ condition, generator }) =>
      condition || /Visual Studio|Xcode|NMake|MinGW/.test(scalarText(generator))
    );
}

export function everydayPresets(repo: Repo, folder: string): Presets | null {
  const file = repo.find(folder, ["CMakePresets.json"]);
  if (!file) return null;
  const doc = readJson(repo, file);
  const [configures, builds, tests] = ["configure", "build", "test"].map((stage) =>
    doc.list(`${stage}Presets`).filter(isTable)
  );
  function presetFor(stage: readonly Table[], configure: string): string | null {
    const fitting = stage.filter(({ name, hidden }) => {
      const lineage = lineageOf(stage, name);
      return !hidden && firstOf(lineage, ({ configurePreset }) => configurePreset) === configure &&
        !lineage.some(({ condition, targets }) => condition || targets);
    }).flatMap(({ name }) => stringsOf(name));
    return fitting.find((name) => name === configure) ?? fitting[0] ?? null;
  }
  return firstOf(EVERYDAY_NAMES, (everyday) => {
    const lineage = lineageOf(
      configures,
      configures.find(({ name }) => scalarText(name).toLowerCase() === everyday)?.name,
    );
    if (lineage.length === 0 || lineage[0].hidden || !worksAnywhere(lineage)) return null;
    const configure = scalarText(lineage[0].name);
    const [build, test] = [presetFor(builds, configure), presetFor(tests, configure)];
    return build && test ? { configure, build, test, settings: settingsOf(lineage) } : null;
  });
}
