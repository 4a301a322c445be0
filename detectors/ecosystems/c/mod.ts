// The four ways in which C and C++ are built. They share their test frameworks, formatter and linter.
import type { Ecosystem } from "../ecosystem.ts";
import { AUTOTOOLS_TOOLS, C_TOOLS, CMAKE_TOOLS, MAKE_TOOLS, MESON_TOOLS } from "./tools.ts";

const C_FAMILY = { languages: ["c", "cpp"], page: "c" };

export const cmake: Ecosystem = {
  id: "cmake",
  ...C_FAMILY,
  alsoBuilds: ["fortran", "swift"],
  programs: ["cmake", "ctest"],
  manifests: /^CMakeLists\.txt$/,
  tools: [...CMAKE_TOOLS, ...C_TOOLS],
  read: async (repo, manifests) => (await import("./cmake/units.ts")).read(repo, manifests),
};

export const meson: Ecosystem = {
  id: "meson",
  ...C_FAMILY,
  alsoBuilds: ["fortran"],
  yieldsTo: ["cmake"],
  manifests: /^meson\.build$/,
  tools: [...MESON_TOOLS, ...C_TOOLS],
  read: async (repo, manifests) => (await import("./meson/units.ts")).read(repo, manifests),
};

export const autotools: Ecosystem = {
  id: "autotools",
  ...C_FAMILY,
  alsoBuilds: ["fortran"],
  programs: ["autoreconf", "autogen.sh", "autoconf", "automake", "distcheck"],
  yieldsTo: ["cmake", "meson"],
  manifests: /^configure\.(?:ac|in)$/,
  tools: [...AUTOTOOLS_TOOLS, ...C_TOOLS],
  read: async (repo, manifests) => (await import("./autotools.ts")).read(repo, manifests),
};

/** Projects of every language have a Makefile, so it counts as a build only for sources that nothing else builds. */
export const make: Ecosystem = {
  id: "make",
  ...C_FAMILY,
  languages: [...C_FAMILY.languages, "fortran"],
  manifests: /(?!)/,
  tools: [...MAKE_TOOLS, ...C_TOOLS],
  read: () => [],
  withoutManifest: async (repo, sources) => (await import("./make.ts")).read(repo, sources),
};
