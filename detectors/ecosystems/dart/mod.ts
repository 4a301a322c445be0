import type { Ecosystem } from "../ecosystem.ts";

export const dart: Ecosystem = {
  id: "dart",
  languages: ["dart"],
  manifests: /^pubspec\.yaml$/,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
