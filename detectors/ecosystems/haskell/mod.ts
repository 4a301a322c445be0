// Haskell, built with Cabal or Stack.
import type { Ecosystem } from "../ecosystem.ts";
import { TOOLS } from "./tools.ts";

export const haskell: Ecosystem = {
  id: "haskell",
  page: "others",
  languages: ["haskell"],
  alsoBuilds: ["c"],
  programs: ["cabal", "stack"],
  manifests: /.\.cabal$|^(?:cabal\.project|stack\.yaml|package\.yaml)$/,
  tools: TOOLS,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
