// Convention plugins and constants in buildSrc and in included builds.
import { groupBy } from "../../../core/lists.ts";
import { once } from "../../../core/memo.ts";
import { basename, extension, stemOf } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { pluginAt, type Resolver } from "./declarations.ts";
import { readScript } from "./script.ts";
import { type Variables, variablesIn } from "./variables.ts";

export interface BuildLogic {
  /** The script or class behind each plugin id. */
  readonly plugins: ReadonlyMap<string, string>;
  /** The file of each class. */
  readonly classes: ReadonlyMap<string, string>;
  /** The file that defines each top-level Kotlin function. */
  functions(): ReadonlyMap<string, string>;
  constants(): Variables;
}

const SCRIPT = /\.gradle(?:\.kts)?$/;
const FUNCTION = /^(?:internal |inline ){0,2}fun [^(\n]{0,200}?\b(\w{1,100})\(/;
const CLASS_EXTENSIONS = [".kt", ".groovy", ".java"];

/** The ids that a `gradlePlugin` block gives to classes. */
function registrations(repo: Repo, script: string, resolver: Resolver): [id: string, className: string][] {
  const inside = readScript(repo, script).filter(({ blocks }) => blocks[0]?.startsWith("gradlePlugin"));
  return [...groupBy(inside, ({ blocks }) => blocks.at(-1)).values()].flatMap((statements) => {
    const [id, className] = [/^id\s*=\s*/, /^implementationClass\s*=\s*/].map((key) => {
      const text = statements.find((statement) => key.test(statement.text))?.text;
      return text && pluginAt(text.replace(key, ""), 0, resolver)?.name;
    });
    return id && className ? [[id, className.slice(className.lastIndexOf(".") + 1)]] : [];
  });
}

export function readBuildLogic(repo: Repo, folders: readonly string[], resolver: Resolver): BuildLogic {
  const files = folders.flatMap((folder) => [...repo.filesUnder(folder)]);
  const sources = files.filter((file) => file.includes("/src/main/"));
  const scripts = sources.filter((file) => SCRIPT.test(file));
  const classes = sources.filter((file) => CLASS_EXTENSIONS.includes(extension(file)));
  const classFiles = new Map(classes.map((file) => [stemOf(file), file]));
  const plugins = new Map<string, string>();
  for (const file of scripts) {
    const inPackage = /^package ([\w.]+)/.exec(readScript(repo, file)[0]?.text ?? "")?.[1];
    plugins.set((inPackage ? `${inPackage}.` : "") + basename(file).replace(SCRIPT, ""), file);
  }
  for (const script of files.filter((file) => basename(file).startsWith("build.gradle"))) {
    for (const [id, className] of registrations(repo, script, resolver)) {
      const file = classFiles.get(className);
      if (file) plugins.set(id, file);
    }
  }
  const functionsIn = (file: string): [string, string][] =>
    readScript(repo, file).flatMap(({ text, blocks }) => {
      const name = blocks.length === 0 && FUNCTION.exec(text)?.[1];
      return name ? [[name, file]] : [];
    });
  return {
    plugins,
    classes: classFiles,
    functions: once(() => new Map(classes.flatMap(functionsIn))),
    constants: once(() => new Map(classes.flatMap((file) => [...variablesIn(readScript(repo, file))]))),
  };
}
