import { oncePer, oncePerKey } from "../../core/memo.ts";
import { basename, child, dirname, join } from "../../core/paths.ts";
import { bindingsIn, type Codebase, type Dialect, EVERYTHING, type Import } from "./dialect.ts";

const IMPORT = /^[ \t]{0,40}(?:from ([\w.]{1,200}) import (\([^()]{0,8000}\)|.{1,1000})|import (.{1,1000}))/gm;
/** What `mock.patch` and `monkeypatch.setattr` are given. */
const PATCHED = /(?:patch|setattr)\(\s{0,40}["']([\w.]{1,200})\.\w{1,80}["']/g;
const DECLARATION = /^(?:(?:async )?def |class )(\w+)|^([A-Za-z]\w{0,80})(?::[^=\n]{1,80})? = /gm;

function filesOf(module: string): string[] {
  return [`${module}.py`, child(module, "__init__.py")];
}

/** A dotted name starts at a folder that is not itself a package. */
const absoluteModules = oncePer((codebase: Codebase) =>
  oncePerKey((folder: string) =>
    oncePerKey((dotted: string): string | null =>
      filesOf(dotted.replaceAll(".", "/")).flatMap((suffix) =>
        codebase.endingWith(suffix, folder).filter((path) =>
          !codebase.has(`${path.slice(0, -suffix.length)}__init__.py`)
        )
      )[0] ?? null
    )
  )
);

function resolve(codebase: Codebase, importer: string, dotted: string): string | null {
  const rest = dotted.replace(/^\.+/, "");
  const dots = dotted.length - rest.length;
  if (dots === 0) return absoluteModules(codebase)(dirname(importer))(dotted);
  return filesOf(join(dirname(importer), "../".repeat(dots - 1), rest.replaceAll(".", "/"))).find(codebase.has) ?? null;
}

export const python: Dialect = {
  endings: [".py"],
  testMark: /^[ \t]{0,8}(?:async )?def test/m,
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
    for (const [, from, names, modules] of source.text.matchAll(IMPORT)) {
      const bindings = bindingsIn((names ?? modules).replace(/#.*|[()\\]/g, ""));
      const parent = from && add(from, bindings);
      if (parent && basename(parent) !== "__init__.py") continue;
      const prefix = !from ? "" : from.endsWith(".") ? from : `${from}.`;
      for (const { name, as } of bindings) add(prefix + name, [{ name: "*", as }]);
    }
    for (const dotted of source.captures(PATCHED)) add(dotted, EVERYTHING);
    return imports;
  },
};
