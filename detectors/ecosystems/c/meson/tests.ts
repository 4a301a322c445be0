// Whether a Meson project has tests, which option turns them on, and which of them a file holds.
import { unique } from "../../../core/lists.ts";
import { child, dirname, join, selfAndParents } from "../../../core/paths.ts";
import type { Repo } from "../../../core/repo.ts";
import { readScriptManifest } from "../../../formats/script-manifest.ts";
import { stringLiterals } from "../../../formats/source-code.ts";
import type { Unit } from "../../ecosystem.ts";
import { testSwitchesAmong } from "../switches.ts";
import { callsOf, type FunctionCall, nameIn } from "./calls.ts";

const MOST_ITEMS_TRIED = 8;

export function hasTests(repo: Repo, files: readonly string[]): boolean {
  return files.some((file) => callsOf(readScriptManifest(repo, file, "hash"), "test").length > 0);
}

/** The flag that turns the tests on, if they are off by default. */
export function testFlags(repo: Repo, { path, name }: Unit): string[] {
  const file = repo.find(path, ["meson.options", "meson_options.txt"]);
  const options = new Map(
    callsOf(file ? readScriptManifest(repo, file, "hash") : "", "option").map((
      call,
    ) => [nameIn(call) ?? "", call.args]),
  );
  const switches = testSwitchesAmong(options, name ?? "");
  const named = switches.filter(({ name }) => name.includes("test"));
  const option = named.find(({ isPlain, name }) => isPlain || (named.length === 1 && /tests$/.test(name)));
  const value = option && /\bvalue *: *'?(\w+)/.exec(options.get(option.name) as string)?.[1];
  const opposite = option?.isNegative ? { true: "false" } : { false: "true", disabled: "enabled", no: "yes" };
  const wanted = Object.entries(opposite).find(([off]) => off === value)?.[1];
  return option && wanted ? [`-D${option.name}=${wanted}`] : [];
}

function innermostLoops(text: string): { variable: string; body: string }[] {
  return text.split(/\bforeach /).slice(1).flatMap((rest) => {
    const [variable, end] = [/^ *(\w{1,40}) *:/.exec(rest)?.[1], rest.indexOf("endforeach")];
    return variable && end >= 0 ? [{ variable, body: rest.slice(0, end) }] : [];
  });
}

/** A loop's body for one item, with the strings that are made from the item joined. */
function withItem(body: string, variable: string, item: string): string {
  return body
    .replace(
      new RegExp(String.raw`f?'[^'\n]*'|(?<![\w.])${variable}\b(?! *:)`, "g"),
      (piece) =>
        piece === variable
          ? `'${item}'`
          : piece.startsWith("f")
          ? piece.slice(1).replaceAll(`@${variable}@`, () => item)
          : piece,
    )
    .replace(
      /'([^'\n]*)'\.format\( *'([^'\n]*)' *\)/g,
      (_, text: string, value: string) => `'${text.replaceAll("@0@", () => value)}'`,
    )
    .replace(/' ?\+ ?'/g, "")
    .replace(/' ?\/ ?'/g, "/");
}

function testsBuiltFrom(text: string, folder: string, file: string): string[] {
  const namesFile = ({ args }: FunctionCall): boolean =>
    stringLiterals(args).some((source) => join(folder, source) === file);
  const programs = callsOf(text, "executable");
  return callsOf(text, "test").filter((test) => {
    const variable = /^[^,]*,\s*(\w+)/.exec(test.args)?.[1];
    const program = programs.findLast((call) => call.variable === variable && call.offset < test.offset);
    return namesFile(program ?? test);
  }).flatMap((test) => nameIn(test) ?? []);
}

/** The tests whose program is made from a file, where the nearest meson.build spells the names out or loops over them. */
export function testsIn(repo: Repo, file: string): string[] {
  const folder = selfAndParents(dirname(file)).find((path) => repo.has(child(path, "meson.build")));
  if (!folder) return [];
  const text = readScriptManifest(repo, child(folder, "meson.build"), "hash");
  const items = unique(stringLiterals(text)).filter((item) => file.includes(item))
    .sort((a, b) => b.length - a.length).slice(0, MOST_ITEMS_TRIED);
  const rounds = innermostLoops(text).flatMap(({ variable, body }) =>
    items.map((item) => withItem(body, variable, item))
  );
  return unique([text, ...rounds].flatMap((part) => testsBuiltFrom(part, folder, file)));
}
