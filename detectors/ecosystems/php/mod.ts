import type { Ecosystem } from "../ecosystem.ts";
import { TOOLS } from "./tools.ts";

export const php: Ecosystem = {
  id: "php",
  languages: ["php"],
  programs: ["composer"],
  manifests: /^composer\.json$/,
  tools: TOOLS,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
