// Languages whose files declare names in a namespace, and use them with no word of a file.
import type { SourceFile } from "../source-file.ts";
import type { Dialect } from "./dialect.ts";

/** To declare a namespace, to import from it and to qualify a name all spell it out. */
function spellsNamespace(declaration: RegExp): Dialect["scopeOf"] {
  return (target: SourceFile) => {
    const namespace = declaration.exec(target.text)?.[1] ?? "";
    return (user) => user.text.includes(namespace);
  };
}

const JVM_DECLARATION =
  /^(?:[a-z-]{1,12} ){0,4}(?:class|@?interface|enum|record|object|trait|typealias) (?!class )(\w+)|^(?:(?:public|internal|inline|suspend) ){0,3}fun (?:<[^>\n]{1,80}> )?(?:[\w<>?, ]{1,80}\.)?(\w+)\(/gm;

export const jvm: Dialect = {
  endings: [".java", ".kt", ".scala", ".groovy"],
  testMark:
    /@(?:\w{0,20}Test|TestTemplate|TestFactory)\b|\b(?:extends|:) \w{0,40}(?:TestCase|Spec|Suite|Specification)\b/,
  abstractMark: "abstract class ",
  declaredIn: (file) => file.captures(JVM_DECLARATION),
  scopeOf: spellsNamespace(/^package ([\w.]+)/m),
};

const DOTNET_DECLARATION =
  /^(?: {4}|\t)?(?:(?:public|internal|static|sealed|abstract|partial|readonly|ref|unsafe) ){0,5}(?:class|interface|enum|struct|record(?: struct| class)?|type|module) ([A-Z]\w*)|(?<=\bstatic [^\n(]{1,120} )(\w{1,80})(?:<[\w, ]{1,80}>)?\(\s{0,40}this /gm;

export const dotnet: Dialect = {
  endings: [".cs", ".fs", ".vb", ".razor"],
  testMark: /[[<]\w{0,30}(?:Fact|Theory|Test|TestMethod|TestCase|TestCaseSource)[\](,>]/,
  abstractMark: "abstract class ",
  declaredIn: (file) => file.captures(DOTNET_DECLARATION),
  // Global usings put a namespace in scope with no word of it in the file.
  scopeOf: () => () => true,
};

export const php: Dialect = {
  endings: [".php"],
  testMark: /\bfunction test|#\[Test\]|@test\b|^(?:it|test|describe)\(/m,
  abstractMark: "abstract class ",
  declaredIn: (file) =>
    file.captures(/^(?:(?:final|abstract|readonly) ){0,2}(?:class|interface|trait|enum|function) (\w+)/gm),
  scopeOf: spellsNamespace(/^namespace ([\w\\]+)/m),
};

export const elixir: Dialect = {
  endings: [".ex", ".exs"],
  testName: /_test\.exs$/,
  folderHelpers: ["test_helper.exs"],
  declaredIn: (file) => file.captures(/^def(?:module|protocol) (?:\w{1,80}\.){0,12}(\w+)/gm),
  scopeOf: spellsNamespace(/^def(?:module|protocol) ([\w.]{1,300})\./m),
};
