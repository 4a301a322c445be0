// R: a package has a DESCRIPTION, and an application has only a renv.lock. Most jobs are expressions for Rscript.
import type { Ecosystem } from "../ecosystem.ts";
import { TOOLS } from "./tools.ts";

export const r: Ecosystem = {
  id: "r",
  page: "others",
  languages: ["r"],
  alsoBuilds: ["c", "fortran"],
  programs: ["R", "Rscript", "r-lib"],
  manifests: /^(?:DESCRIPTION|renv\.lock)$/,
  tools: TOOLS,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
