// The classes in a test file, which is what .NET's runners filter by.
import { unique } from "../../core/lists.ts";
import { extension } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { codeOnly } from "../../formats/source-code.ts";
import { stemOf } from "./msbuild.ts";

export interface TestClass {
  readonly namespace: string | null;
  readonly name: string;
}

const CSHARP_TOKEN =
  /\bnamespace\s+([\p{L}\d_.]+)|\bclass\s+(?!where\b)([\p{L}\d_]+)|\[\w{0,40}(?:Fact|Theory|Test)|[{}]/gu;

/** The outermost classes that hold a test attribute; failing that, all outermost classes. */
function inCSharp(text: string): TestClass[] {
  const classes: TestClass[] = [];
  const tested: TestClass[] = [];
  let namespace: string | null = null;
  let depth = 0;
  let open: { found: TestClass; depth: number } | null = null;
  for (const [token, inNamespace, name] of codeOnly(text, "slash").matchAll(CSHARP_TOKEN)) {
    if (inNamespace) namespace = namespace && depth > 0 ? `${namespace}.${inNamespace}` : inNamespace;
    else if (name) {
      if (open && depth > open.depth) continue;
      open = { found: { namespace, name }, depth };
      classes.push(open.found);
    } else if (token === "{") depth++;
    else if (token === "}") depth--;
    else if (open && depth > open.depth) tested.push(open.found);
  }
  return tested.length > 0 ? unique(tested) : classes;
}

const FSHARP_NAME = "((?:[\\w.]|``[^`\\n]{1,200}``){1,200})";
const FSHARP_NAMESPACE = new RegExp(`^namespace (?:rec )?${FSHARP_NAME}`, "m");
const FSHARP_MODULE = new RegExp(`^(?:module|type) (?:(?:public|internal|rec) )?${FSHARP_NAME}`, "gm");

/** A file is either one module, or a namespace with modules and types in it. */
function inFSharp(text: string): TestClass[] {
  const namespace = FSHARP_NAMESPACE.exec(text)?.[1].replaceAll("`", "") ?? null;
  const names = [...text.matchAll(FSHARP_MODULE)].map((match) => match[1].replaceAll("`", ""));
  return (namespace ? names : names.slice(0, 1)).map((name) => ({ namespace, name }));
}

/** Visual Basic puts the project's root namespace in front of what a file says, so only the class is used. */
function inVisualBasic(text: string): TestClass[] {
  return [...text.matchAll(/^[ \t]*Public Class (\w+)/gim)].map((match) => ({ namespace: null, name: match[1] }));
}

/** SpecFlow and Reqnroll generate a class from the feature's title. Punctuation follows rules not copied here. */
function inFeature(text: string): TestClass[] {
  const title = /^[ \t]*Feature: *([A-Za-z][A-Za-z\d ]{0,200})$/m.exec(text)?.[1];
  const name = title?.replace(/(?<![A-Za-z])[a-z]/g, (letter) => letter.toUpperCase()).replaceAll(" ", "");
  return name ? [{ namespace: null, name: `${name}Feature` }] : [];
}

const READERS = new Map([[".cs", inCSharp], [".fs", inFSharp], [".vb", inVisualBasic]]);

/** None for a file that is not .NET source. A file that shows no class is taken to hold one with its own name. */
export function testClassesIn(repo: Repo, file: string): TestClass[] {
  if (extension(file) === ".feature") return inFeature(repo.text(file) ?? "");
  const classes = READERS.get(extension(file))?.(repo.text(file) ?? "");
  return !classes ? [] : classes.length > 0 ? classes : [{ namespace: null, name: stemOf(file) }];
}

export function qualifiedName({ namespace, name }: TestClass): string {
  return namespace ? `${namespace}.${name}` : name;
}
