import type { Ecosystem } from "../ecosystem.ts";

export const ruby: Ecosystem = {
  id: "ruby",
  languages: ["ruby"],
  manifests: /^(?:Gemfile|gems\.rb)$|\.gemspec$/,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
  withoutManifest: async (repo) => (await import("./units.ts")).withoutManifest(repo),
};
