// Sources that no known tool builds. Only the repository's own Make, just or Task targets can give them commands.
import type { Ecosystem, Unit } from "./ecosystem.ts";

export const UNIT_WITHOUT_MANIFEST: Unit = {
  path: ".",
  name: null,
  manifests: [],
  dependencies: [],
};

export const none: Ecosystem = {
  id: "none",
  languages: [],
  tools: [],
  manifests: /(?!)/,
  read: () => [],
};
