import { firstOf, words } from "../../core/lists.ts";
import { oncePer } from "../../core/memo.ts";
import { child, dirname } from "../../core/paths.ts";
import type { Doc, Key } from "../../formats/document.ts";
import { readIni } from "./ini.ts";
import type { Site } from "./site.ts";

/** The section that configures pytest. */
export interface PytestConfig {
  readonly doc: Doc;
  readonly path: Key[];
  /** The words of a setting. */
  setting(key: string): string[];
}

/** In the project's folder, or else beside its manage.py. */
export const pytestConfigOf: (site: Site) => PytestConfig | null = oncePer(({ context, own }: Site) => {
  const ini = (name: string, folder = own.folder): Doc => readIni(context.repo, child(folder, name));
  const places: [Doc | null, ...Key[]][] = [
    [own.pytestToml, "pytest"],
    [ini("pytest.ini"), "pytest"],
    [ini(".pytest.ini"), "pytest"],
    [own.pyproject, "tool", "pytest", "ini_options"],
    [own.pyproject, "tool", "pytest"],
    [ini("tox.ini"), "pytest"],
    [ini("setup.cfg"), "tool:pytest"],
    [own.manage ? ini("pytest.ini", dirname(own.manage)) : null, "pytest"],
    [own.manage ? ini("setup.cfg", dirname(own.manage)) : null, "tool:pytest"],
  ];
  return firstOf(
    places,
    ([doc, ...path]) =>
      doc?.has(...path) ? { doc, path, setting: (key: string) => doc.strings(...path, key).flatMap(words) } : null,
  );
});
