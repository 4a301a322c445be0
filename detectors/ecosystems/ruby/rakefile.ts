// The tasks that a Rakefile and the files beside it define, as far as they are written out.
import type { Evidence } from "../../core/facts.ts";
import { join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { quote } from "../../core/command.ts";
import { readManifestText } from "../../formats/document.ts";
import { literalsIn, readRuby, type Statement } from "../../formats/ruby.ts";

/** A shell line, a task by its name as written, or Ruby code whose effect nobody knows. */
export type Action =
  | { readonly line: string; readonly cwd: string | null; readonly evidence: Evidence }
  | { readonly task: string }
  | "code";

export interface Definition {
  readonly name: string;
  /** The namespaces around it, outermost first. */
  readonly scope: readonly string[];
  readonly evidence: Evidence;
  /** It starts one tool and adds nothing to it. */
  readonly isBare: boolean;
  actions(): Action[];
}

/** A class that defines a task. */
interface TaskLibrary {
  readonly call: RegExp;
  readonly defaultName: string;
  readonly line: string;
  /** What it works on unless its block says. */
  readonly pattern?: string;
}

// deno-fmt-ignore
const LIBRARIES: readonly TaskLibrary[] = [
  { call: /^(?:Rake|Rails)::TestTask\.new/, defaultName: "test", line: "ruby -Ilib", pattern: "test/test*.rb" },
  { call: /^(?:Minitest::TestTask\.create|Megatest::TestTask\.create)/, defaultName: "test", line: "ruby -Ilib -Itest", pattern: "test/**/*.rb" },
  { call: /^RSpec::Core::RakeTask\.new/, defaultName: "spec", line: "rspec" },
  { call: /^Cucumber::Rake::Task\.new/, defaultName: "cucumber", line: "cucumber" },
  { call: /^RuboCop::RakeTask\.new/, defaultName: "rubocop", line: "rubocop" },
  { call: /^Steep::RakeTask\.new/, defaultName: "steep", line: "steep check" },
  { call: /^require[ (]["']standard\/rake["']\)?/, defaultName: "standard", line: "standardrb" },
  { call: /^(?:Rake|RbSys)::ExtensionTask\.new.*/, defaultName: "compile", line: "rake compile" },
];

const TASK = /^(?:multi)?task[ (]+(?::?["']([\w:.-]+)["']|:?(\w+))(.*)/;
/** A statement that starts a program: the method, then its arguments. */
const SHELL_CALL = /^(?:\w+ = |exit[ (]|abort unless )?(?:Kernel\.|Bundler\.)?(sh|system|exec|ruby)[ (]+(.*)/;
const INVOCATION = /^Rake(?:::Task|\.application)\[([^\]]+)\]\.(?:invoke|execute)/;
const VARIABLE = /^ENV\[["'](\w+)["']\] (?:\|\|)?= (["'][^"'#]*["'])$/;
const CHANGE_OF_FOLDER = /^(?:Dir\.|FileUtils\.)?(?:chdir|cd)\b/;
const HAS_NO_EFFECT = /^(?:puts|print|warn|abort|raise|fail|exit|require|else|begin|rescue|ensure|if|unless)\b|^\$std/;
const SETTING = /^\w+\.(\w+) ?(?:<<|\+?=|\.push|\.concat) ?(.*)/;
const UNKNOWN_VALUE = "$RUBY_VALUE";
const MOST_SCOPES = 8;

function withUnknownsMarked(text: string): string {
  return text.replace(/#\{[^{}]*\}/g, () => UNKNOWN_VALUE).replaceAll('\\"', '"');
}

/** One string is a shell line; several are a program and its arguments. */
function shellLineOf(args: string): string | null {
  const [code] = args.split(/ (?:if|unless|or|\|\|) |, \w+: /);
  const words = /^\*?["'%]/.test(code) ? literalsIn(code).map(withUnknownsMarked) : [];
  if (words.length < 2) return words[0] ?? null;
  return words.map((word) => word.includes(UNKNOWN_VALUE) ? `"${word}"` : quote(word)).join(" ");
}

function actionsInBlock(task: Statement, folder: string): Action[] {
  const folders = new Map<Statement | null, string | null>([[task, folder]]);
  let exports = "";
  return task.inside().flatMap((statement): Action[] => {
    const { text, evidence, parent } = statement;
    const cwd = folders.get(parent) ?? null;
    const [target] = /[ (]["'][^#]*$/.test(text) ? literalsIn(text) : [];
    const inner = cwd !== null && target ? join(cwd, target) : null;
    folders.set(statement, CHANGE_OF_FOLDER.test(text) ? inner : cwd);
    const [shell, invocation, variable] = [SHELL_CALL, INVOCATION, VARIABLE].map((pattern) => pattern.exec(text));
    const line = shell && shellLineOf(shell[2]);
    if (line) return [{ line: `${exports}${shell[1] === "ruby" ? "ruby " : ""}${line}`, cwd, evidence }];
    if (invocation && !text.includes("#{")) return literalsIn(invocation[1]).map((name) => ({ task: name }));
    if (variable && exports.length < 1000) exports += `export ${variable[1]}=${variable[2]}\n`;
    return variable || HAS_NO_EFFECT.test(text) || CHANGE_OF_FOLDER.test(text) ? [] : ["code"];
  });
}

/** What follows a task's name: its parameters, then `=>` or `:` and its prerequisites. */
function prerequisitesIn(rest: string): Action[] {
  const list = /(?:^:|=>)(.*)/.exec(rest)?.[1].split(/ (?:if|unless) /)[0] ?? "";
  const names = literalsIn(list).filter((name) => name !== "environment");
  const isComputed = names.length === 0 && /\w/.test(list) && !list.includes("environment");
  return isComputed ? ["code"] : names.map((name) => name.includes("#{") ? "code" : { task: name });
}

/** The line that a library's task runs, with what its block sets. */
function configuredLine({ line, pattern }: TaskLibrary, statement: Statement): string {
  const settings = statement.inside().map(({ text }) => SETTING.exec(text) ?? ["", "", ""]);
  const named = (names: RegExp): string[] => settings.flatMap(([, name, value]) => names.test(name) ? [value] : []);
  const valuesOf = (names: RegExp): string[] =>
    named(names).flatMap((value) => literalsIn(value.split(/\.exclude|\.reject| - /)[0])).map(withUnknownsMarked);
  const FILES = /^(?:patterns?|test_files|test_globs)$/;
  const files = named(FILES).length > 0 ? valuesOf(FILES) : [pattern ?? []].flat();
  const libraries = valuesOf(/^libs$/).map((folder) => `-I${folder}`);
  return [
    line,
    ...libraries,
    ...valuesOf(/^(?:(?:rspec|ruby|cucumber)_opts|options)$/),
    ...files.map((file) => `"${file}"`),
  ]
    .join(" ");
}

function definitionIn(statement: Statement, scope: readonly string[], folder: string): Definition | null {
  const { text, evidence } = statement;
  const library = LIBRARIES.find(({ call }) => call.test(text.replace(/^::/, "")));
  const declaration = library ? `task ${text.replace(/^::/, "").replace(library.call, "").trim()}` : text;
  const [, quoted, plain, rest = ""] = TASK.exec(declaration) ?? [];
  // A bare word is a variable, unless a colon makes it a key.
  const isComputed = plain !== undefined && !rest.startsWith(":") && !declaration.includes(`:${plain}`);
  const name = quoted ?? plain ?? (/^task[ ()]*$/.test(declaration) ? library?.defaultName : undefined);
  if (!name || isComputed) return null;
  const prerequisites = prerequisitesIn(rest);
  return {
    name: [...scope, name].join(":"),
    scope,
    evidence,
    isBare: library !== undefined && !library.pattern && name !== "compile" && prerequisites.length === 0 &&
      configuredLine(library, statement) === library.line,
    actions: () => [
      ...prerequisites,
      ...library
        ? [{ line: configuredLine(library, statement), cwd: folder, evidence }]
        : actionsInBlock(statement, folder),
    ],
  };
}

function definitionsInFile(repo: Repo, file: string, folder: string): Definition[] {
  // Null inside a method, a class or a namespace of a computed name, where the tasks' real names are unknown.
  const scopes = new Map<Statement | null, readonly string[] | null>([[null, []]]);
  return readRuby(file, readManifestText(repo, file)).statements.flatMap((statement) => {
    const scope = scopes.get(statement.parent) ?? null;
    const definition = scope && definitionIn(statement, scope, folder);
    const [, keyword, name] = /^(namespace|def|class)\b(?:[ (]+["':]([\w:-]+)["')]*$)?/.exec(statement.text) ?? [];
    const inner = name && scope && scope.length < MOST_SCOPES ? [...scope, name] : null;
    scopes.set(statement, keyword || definition ? inner : scope);
    return definition ?? [];
  });
}

/** Rake loads `rakelib` by itself, and Rails `lib/tasks`. Other folders count where the Rakefile names them. */
function taskFiles(repo: Repo, rakefile: string, folder: string): string[] {
  const text = repo.text(rakefile) ?? "";
  const isLoaded = (path: string): boolean =>
    text.includes(path) || (path === "lib/tasks" && text.includes("load_tasks"));
  const folders = ["rakelib", ...["lib/tasks", "tasks", "rake_tasks"].filter(isLoaded)];
  return [
    rakefile,
    ...folders.flatMap((path) => [...repo.filesUnder(join(folder, path))]).filter((file) => file.endsWith(".rake")),
  ];
}

/** A task that is defined several times runs all of its definitions. */
export function readDefinitions(repo: Repo, rakefile: string, folder: string): Definition[] {
  return taskFiles(repo, rakefile, folder).flatMap((file) => definitionsInFile(repo, file, folder));
}
