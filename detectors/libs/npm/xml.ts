import { parseXml as parse, XmlElement, XmlError, XmlText } from "npm:@rgrove/parse-xml@4.2.3";
import { SyntaxFault } from "../../core/diagnostics.ts";

export interface XmlTree {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly XmlTree[];
  /** The element's own text, without its children's. */
  readonly text: string;
}

function toTree({ name, attributes, children }: XmlElement): XmlTree {
  return {
    name,
    attributes,
    children: children.filter((node) => node instanceof XmlElement).map(toTree),
    text: children.map((node) => node instanceof XmlText ? node.text : "").join(""),
  };
}

/** The root element. Entities that a DTD defines are left as written, never expanded or fetched. */
export function parseXml(text: string): XmlTree {
  try {
    return toTree(parse(text, { ignoreUndefinedEntities: true }).root as XmlElement);
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    throw new SyntaxFault(error.message.split(" (line ")[0], error.line);
  }
}
