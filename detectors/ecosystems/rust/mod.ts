import type { Ecosystem } from "../ecosystem.ts";

export const rust: Ecosystem = {
  id: "rust",
  languages: ["rust"],
  manifests: /^Cargo\.toml$/,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
