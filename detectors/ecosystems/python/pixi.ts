// Pixi's environments, as sets of requirements.
import { type Fact, fact } from "../../core/facts.ts";
import type { Doc, Key } from "../../formats/document.ts";
import type { TaskBook } from "../../tasks/book.ts";
import { pixiBook, pixiEnvironments, pixiFeaturePath } from "../../tasks/runners/pixi.ts";
import { tabledSet } from "./pyproject.ts";
import { type RequirementSet, setKey } from "./requirements.ts";

export interface PixiWorkspace {
  readonly file: string;
  readonly python: Fact<string> | null;
  readonly sets: readonly RequirementSet[];
  /** The tasks in pyproject.toml. Those of pixi.toml serve any language, and are read with Make's. */
  readonly book: TaskBook | null;
}

/** `top` is the table that holds Pixi's settings. */
export function readPixi(doc: Doc, top: Key[], folder: string): PixiWorkspace {
  const sets = [...pixiEnvironments(doc, top)].map(([name, features]): RequirementSet => ({
    kind: "pixi",
    name,
    requirements: features.flatMap((feature) =>
      ["dependencies", "pypi-dependencies"].flatMap((key) =>
        tabledSet(doc, [...pixiFeaturePath(top, feature), key], "pixi", name, feature ? "dev" : "runtime").requirements
      )
    ),
    // In pyproject.toml, every extra and group is a feature too.
    includes: top.length > 0 ? features.flatMap((feature) => [setKey("extra", feature), setKey("group", feature)]) : [],
    evidence: doc.cite(...top, "environments", name),
  }));
  const python = doc.string(...top, "dependencies", "python");
  return {
    file: doc.file,
    python: python && python !== "*" ? fact(python, doc.cite(...top, "dependencies", "python")) : null,
    sets,
    book: top.length > 0 ? pixiBook(doc, top, folder) : null,
  };
}
