import { oncePer, oncePerKey } from "../../core/memo.ts";
import { basename, child, dirname, join } from "../../core/paths.ts";
import { nearestTo } from "../nearness.ts";
import { bindingsIn, type Codebase, type Dialect, EVERYTHING, type Import } from "./dialect.ts";

// Starting with a word, and looking back for the rest, is several times quicker than starting with `^`.
const IMPORT = /import (?<=^[ \t]{0,40}(?:from ([\w.]{1,200}) )?import )(\([^()]{0,8000}\)|.{1,1000})/gm;
/** What `mock.patch` and `monkeypatch.setattr` are given. */
const PATCHED = /(?:patch|setattr)\(\s{0,40}["']([\w.]{1,200})\.\w{1,80}["']/g;
const DECLARATION = /^(?:(?:async )?def |class )(\w+)|^([A-Za-z]\w{0,80})(?::[^=\n]{1,80})? = /gm;

function filesOf(module: string): string[] {
  return [`${module}.py`, child(module, "__init__.py")];
}

/** A dotted name starts at a folder that is not itself a package. */
const modulesNamed = oncePer((codebase: Codebase) =>
  oncePerKey((dotted: string): string[] =>
    filesOf(dotted.replaceAll(".", "/")).flatMap((suffix) =>
      codebase.endingWith(suffix).filter((path) => !codebase.has(`${path.slice(0, -suffix.length)}__init__.py`))
    )
  )
);

function resolve(codebase: Codebase, importer: string, dotted: string): string | null {
  const rest = dotted.replace(/^\.+/, "");
  const dots = dotted.length - rest.length;
  if (dots === 0) return nearestTo(importer, modulesNamed(codebase)(dotted));
  return filesOf(join(dirname(importer), "../".repeat(dots - 1), rest.replaceAll(".", "/"))).find(codebase.has) ?? null;
}

export const python: Dialect = {
  endings: [".py"],
  testMark: /^[ \t]{0,8}(?:async )?def test/m,
  documentation: /"""[^]*?(?:"""|$)/g,
  folderHelpers: ["conftest.py"],
  declaredIn: (file) => file.captures(DECLARATION),
  importsIn(source, codebase) {
    const passesOn = basename(source.path) === "__init__.py";
    const imports: Import[] = [];
    const add = (dotted: string, bindings: Import["bindings"]): string | null => {
      const file = resolve(codebase, source.path, dotted);
      if (file) imports.push({ file, bindings, passesOn });
      return file;
    };
    for (const [, from, names] of source.text.matchAll(IMPORT)) {
      const bindings = bindingsIn(names.replace(/#.*|[()\\]/g, ""));
      const parent = from && add(from, bindings);
      if (parent && basename(parent) !== "__init__.py") continue;
      const prefix = !from ? "" : from.endsWith(".") ? from : `${from}.`;
      for (const { name, as } of bindings) add(prefix + name, [{ name: "*", as }]);
    }
    for (const dotted of source.captures(PATCHED)) add(dotted, EVERYTHING);
    return imports;
  },
};
