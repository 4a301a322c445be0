// Perl. `prove` runs the tests of pure Perl in place; XS and modules outside lib/ have to be built first.
import type { Ecosystem } from "../ecosystem.ts";
import { TOOLS } from "./tools.ts";

export const perl: Ecosystem = {
  id: "perl",
  page: "others",
  languages: ["perl"],
  programs: ["cpanm", "prove", "dzil", "Makefile.PL", "Build.PL"],
  manifests: /^(?:Makefile\.PL|Build\.PL|dist\.ini|cpanfile)$/,
  tools: TOOLS,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
  withoutManifest: async (_, sources) => (await import("./units.ts")).withoutManifest(sources),
};
