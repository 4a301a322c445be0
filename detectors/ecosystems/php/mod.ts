import type { Ecosystem } from "../ecosystem.ts";

export const php: Ecosystem = {
  id: "php",
  languages: ["php"],
  manifests: /^composer\.json$/,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
