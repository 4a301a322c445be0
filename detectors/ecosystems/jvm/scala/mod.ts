import type { Ecosystem } from "../../ecosystem.ts";
import { MILL_TOOLS, SBT_TOOLS } from "./tools.ts";

export const sbt: Ecosystem = {
  id: "sbt",
  languages: ["scala"],
  page: "jvm",
  programs: ["sbt", "sbtn", "setup-sbt"],
  manifests: /^build\.sbt$/,
  tools: SBT_TOOLS,
  read: async (repo, manifests) => (await import("./sbt/units.ts")).read(repo, manifests),
};

export const mill: Ecosystem = {
  id: "mill",
  languages: ["scala"],
  page: "jvm",
  programs: ["mill", "millw"],
  manifests: /^build\.(?:sc|mill(?:\.scala|\.yaml)?)$/,
  tools: MILL_TOOLS,
  read: async (repo, manifests) => (await import("./mill.ts")).read(repo, manifests),
};
