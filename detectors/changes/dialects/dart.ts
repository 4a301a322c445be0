import { dirname, join } from "../../core/paths.ts";
import { bindingsIn, type Codebase, type Dialect, EVERYTHING } from "./dialect.ts";

const DIRECTIVE = /^(import|export|part) ["']([^"'\n]{1,300})["'](?:\s{1,40}show ([\w,\s]{1,2000}))?/gm;
const DECLARATION =
  /^(?:[a-z]{1,12} ){0,3}(?:class|mixin|enum|extension|typedef) ([A-Za-z]\w*)|^[A-Za-z][\w<>?, ]{0,80} ([A-Za-z]\w{0,80})(?:[(<]| =)/gm;

function resolve({ projects }: Codebase, importer: string, uri: string): string | null {
  const [, name, path] = /^package:(\w+)\/(.+)/.exec(uri) ?? [];
  if (!name) return join(dirname(importer), uri);
  const project = projects.find(({ ecosystem, unit }) => ecosystem === "dart" && unit.name === name);
  return project ? join(project.path, "lib", path) : null;
}

export const dart: Dialect = {
  endings: [".dart"],
  testName: /_test\.dart$/,
  declaredIn: (file) => file.captures(DECLARATION),
  importsIn: ({ path, text }, codebase) =>
    [...text.matchAll(DIRECTIVE)].flatMap(([, keyword, uri, shown]) => {
      const file = resolve(codebase, path, uri);
      return file ? [{ file, bindings: shown ? bindingsIn(shown) : EVERYTHING, passesOn: keyword === "export" }] : [];
    }),
};
