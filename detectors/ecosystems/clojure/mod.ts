import type { Ecosystem } from "../ecosystem.ts";
import { TOOLS } from "./tools.ts";

export const clojure: Ecosystem = {
  id: "clojure",
  page: "others",
  languages: ["clojure"],
  alsoBuilds: ["java"],
  programs: ["lein", "clojure", "clj", "bb", "setup-clojure"],
  manifests: /^(?:project\.clj|deps\.edn)$/,
  tools: TOOLS,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
