import { maxBy } from "../../core/lists.ts";
import { depthOf, dirname, isWithin, join, relative } from "../../core/paths.ts";
import type { Dialect } from "./dialect.ts";

const DECLARATION = /^(?:func (?:\([^()\n]{1,200}\) )?|type |var |const )(\w+)/gm;
const CALLED_BY_GO = /^(?:_|init|main|(?:Test|Benchmark|Example|Fuzz)\w*)$/;
const GROUP = /^(?:var|const|type) \(\n((?:\t.*\n|\n){1,500})/gm;

export const go: Dialect = {
  endings: [".go"],
  testName: /_test\.go$/,
  testMark: /^func (?:\([^()\n]{1,200}\) )?(?:\w{0,20}Test(?!Main\b)|Example|Fuzz|Benchmark)|\bDescribe\w{0,20}\(/m,
  declaredIn: (file) =>
    [...file.captures(DECLARATION), ...file.captures(GROUP).flatMap((group) => group.match(/(?<=^\t)\w+/gm) ?? [])]
      .filter((name) => !CALLED_BY_GO.test(name)),
  scopeOf({ path }, { projects }) {
    const folder = dirname(path);
    const modules = projects.filter((project) => project.ecosystem === "go" && isWithin(project.path, path));
    const module = maxBy(modules, (project) => depthOf(project.path));
    const importPath = module?.unit.name ? `"${join(module.unit.name, relative(module.path, folder))}"` : `/${folder}"`;
    const isImportable = !path.endsWith("_test.go");
    return (user) => dirname(user.path) === folder || (isImportable && user.text.includes(importPath));
  },
};
