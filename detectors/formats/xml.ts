import { type Evidence, lazyEvidence } from "../core/facts.ts";
import { LIMITS } from "../core/limits.ts";
import { groupBy } from "../core/lists.ts";
import { once, oncePer, oncePerKey } from "../core/memo.ts";
import type { Repo } from "../core/repo.ts";
import { lineAt } from "../core/text.ts";
import { parseXml, type XmlTree } from "../libs/npm/xml.ts";
import { parseOrRecord } from "./document.ts";

/** An element. Names are compared without case or namespace prefix, as MSBuild and most POM readers do. */
export class XmlElement {
  #byName: ReadonlyMap<string, readonly XmlElement[]> | null = null;

  constructor(
    readonly name: string,
    private readonly attributes: Readonly<Record<string, string>>,
    readonly children: readonly XmlElement[],
    readonly text: string,
    readonly evidence: Evidence,
  ) {}

  attribute(name: string): string | null {
    const wanted = name.toLowerCase();
    for (const key in this.attributes) if (key.toLowerCase() === wanted) return this.attributes[key];
    return null;
  }

  /** Every element at a path of names below this one. */
  all(...path: string[]): readonly XmlElement[] {
    let elements: readonly XmlElement[] = [this];
    for (const name of path) {
      elements = elements.length === 1 ? elements[0].#named(name) : elements.flatMap((element) => element.#named(name));
    }
    return elements;
  }

  /** The trimmed text of the first element at a path; null if there is none or it is empty. */
  textAt(...path: string[]): string | null {
    return this.all(...path)[0]?.text || null;
  }

  #named(name: string): readonly XmlElement[] {
    this.#byName ??= groupBy(this.children, (element) => element.name.toLowerCase());
    return this.#byName.get(name.toLowerCase()) ?? [];
  }
}

const MARKUP = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<!ENTITY[^"'>]*(?:"[^"]*"|'[^']*')?|<([^!?/])/g;

function build(file: string, text: string): XmlElement {
  // The parser keeps no positions, but its nth element is the text's nth start tag.
  const starts = once(() => [...text.matchAll(MARKUP)].filter((match) => match[1]).map((match) => match.index));
  let count = 0;
  const convert = ({ name, attributes, children, text: own }: XmlTree, depth: number): XmlElement => {
    if (depth > LIMITS.nesting) throw new RangeError();
    const position = count++;
    const evidence = lazyEvidence(file, () => lineAt(text, starts()[position] ?? 0));
    const converted = children.map((tree) => convert(tree, depth + 1));
    return new XmlElement(name.slice(name.indexOf(":") + 1), attributes, converted, own.trim(), evidence);
  };
  return convert(parseXml(text), 1);
}

const rootsOf = oncePer((repo: Repo) =>
  oncePerKey((file) =>
    parseOrRecord(repo, file, "XML", (text) => build(file, text)) ?? new XmlElement("", {}, [], "", { file })
  )
);

/** The root element. A missing or broken file reads as an empty element. */
export function readXml(repo: Repo, file: string): XmlElement {
  return rootsOf(repo)(file);
}
