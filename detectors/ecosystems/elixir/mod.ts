import type { Ecosystem } from "../ecosystem.ts";

export const elixir: Ecosystem = {
  id: "elixir",
  languages: ["elixir"],
  manifests: /^mix\.exs$/,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
