import { parse } from "jsr:@std/xml@0.2.0/parse";
import { isCData, isElement, isText, type XmlElement, XmlSyntaxError } from "jsr:@std/xml@0.2.0/types";
import { SyntaxFault } from "../../core/diagnostics.ts";

export interface XmlTree {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly XmlTree[];
  /** The element's own text, without its children's. */
  readonly text: string;
}

/** A CDATA section, which is kept, or the ampersand of an entity that XML itself does not define. */
const CDATA_OR_ENTITY = /<!\[CDATA\[[^]*?(?:\]\]>|$)|&(?!(?:lt|gt|amp|apos|quot);)(?=[\w.-]+;)/g;

function toTree({ name, attributes, children }: XmlElement): XmlTree {
  return {
    name: name.raw,
    attributes,
    children: children.filter(isElement).map(toTree),
    text: children.map((node) => isText(node) || isCData(node) ? node.text : "").join(""),
  };
}

/** The root element. Entities that a DTD defines are left as written, never expanded or fetched. */
export function parseXml(text: string): XmlTree {
  const escaped = text.replace(CDATA_OR_ENTITY, (found) => found === "&" ? "&amp;" : found);
  try {
    return toTree(parse(escaped, { disallowDoctype: false }).root);
  } catch (error) {
    if (!(error instanceof XmlSyntaxError)) throw error;
    throw new SyntaxFault(error.message.split(" at line ")[0], error.line);
  }
}
