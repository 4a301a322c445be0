// Erlang, built with rebar3 or erlang.mk. erlang.mk writes a rebar.config for other projects' sake, so it comes first.
import type { Ecosystem } from "../ecosystem.ts";
import { TOOLS } from "./tools.ts";

export const erlang: Ecosystem = {
  id: "erlang",
  page: "others",
  languages: ["erlang"],
  alsoBuilds: ["c"],
  programs: ["rebar3"],
  manifests: /^(?:rebar\.config|erlang\.mk)$/,
  tools: TOOLS,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
