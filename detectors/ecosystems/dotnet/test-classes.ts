// The classes in a test file, which is what .NET's runners filter by.
import { extension, stemOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { codeOnly } from "../../formats/source-code.ts";

export interface TestClass {
  readonly namespace: string | null;
  readonly name: string;
  /** Some of its tests are in a class within it. */
  readonly hasNested?: boolean;
}

/** A namespace, a class with any `abstract`, a test's attribute, or a brace. */
const CSHARP_TOKEN =
  /\bnamespace\s+([\p{L}\d_.]+)|\b(abstract\s+(?:partial\s+)?)?class\s+(?!where\b)([\p{L}\d_]+)|[[,] ?\w{0,40}(?:Fact|Theory|Test|TestCase|TestCaseSource|TestMethod|Property)(?=[\](,])|[{}]/gu;

/**
 * The outermost classes that hold a test attribute; failing that, those named like tests. A filter that matches
 * nothing passes, so a helper or an abstract class is left out.
 */
function inCSharp(text: string): TestClass[] {
  const classes: (TestClass & { depth: number; isAbstract: boolean; hasTests: boolean })[] = [];
  let namespace: string | null = null;
  let depth = 0;
  for (const [token, inNamespace, modifier, name] of codeOnly(text, "slash").matchAll(CSHARP_TOKEN)) {
    const open = classes.at(-1);
    const isInside = open !== undefined && depth > open.depth;
    if (inNamespace) namespace = namespace && depth > 0 ? `${namespace}.${inNamespace}` : inNamespace;
    else if (token === "{") depth++;
    else if (token === "}") depth--;
    else if (name && !isInside) {
      classes.push({ namespace, name, depth, isAbstract: Boolean(modifier), hasTests: false });
    } else if (!name && isInside) {
      classes[classes.length - 1] = { ...open, hasTests: true, hasNested: open.hasNested || depth > open.depth + 1 };
    }
  }
  const concrete = classes.filter(({ isAbstract }) => !isAbstract);
  const tested = concrete.filter(({ hasTests }) => hasTests);
  return tested.length > 0 ? tested : concrete.filter(({ name }) => /(?:Tests?|Specs?|Facts|Should)$/.test(name));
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

/** None for a file that is not .NET source. An empty file is taken to hold a class of its own name. */
export function testClassesIn(repo: Repo, file: string): TestClass[] {
  if (extension(file) === ".feature") return inFeature(repo.text(file) ?? "");
  const [read, text] = [READERS.get(extension(file)), repo.text(file)];
  if (!read) return [];
  return text ? read(text) : [{ namespace: null, name: stemOf(file) }];
}

export function qualifiedName({ namespace, name }: TestClass): string {
  return namespace ? `${namespace}.${name}` : name;
}
