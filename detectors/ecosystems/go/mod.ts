import type { Ecosystem } from "../ecosystem.ts";

export const go: Ecosystem = {
  id: "go",
  languages: ["go"],
  manifests: /^go\.(?:mod|work)$/,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
