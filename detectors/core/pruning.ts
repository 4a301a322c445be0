import { basename } from "./paths.ts";

// deno-fmt-ignore
const NEVER_OWN = new Set([
  ".git", ".hg", ".svn", "node_modules", "bower_components", "jspm_packages", ".yarn", ".pnpm-store", ".npm", ".next",
  ".nuxt", ".output", ".svelte-kit", ".angular", ".astro", ".turbo", ".nx", ".vercel", ".netlify", ".expo",
  ".parcel-cache", ".cache", ".docusaurus", ".serverless", "cdk.out", "storybook-static", ".venv", "site-packages",
  "__pycache__", "__pypackages__", ".tox", ".nox", ".eggs", ".pixi", ".mypy_cache", ".pytest_cache", ".ruff_cache",
  ".ipynb_checkpoints", ".gradle", ".m2", "kotlin-js-store", ".dart_tool", ".pub-cache", ".fvm", "Pods", "Carthage",
  "DerivedData", ".terraform", ".terragrunt-cache", ".idea", ".vs", ".elixir_ls", "__generated__", "__MACOSX",
  "CMakeFiles", "autom4te.cache", "vcpkg_installed", ".zig-cache", "zig-cache", "zig-out", "dist-newstyle",
  ".stack-work", "_opam", ".cpcache", ".bloop", ".metals", "lua_modules", ".luarocks",
]);

/** Somebody else's code, unless a monorepo happens to give one of its own packages the name. */
// deno-fmt-ignore
const VENDORED = new Set([
  "vendor", "vendored", "_vendor", "third_party", "third-party", "thirdparty", "3rdparty", "generated",
]);
const MONOREPO_FOLDERS = new Set(["packages", "apps", "services"]);

/** Names that mean build output or installed packages only beside a file, known by its ending, whose tool makes them. */
const OUTPUT_BESIDE = new Map<string, readonly string[]>([
  ["target", ["Cargo.toml", "pom.xml", "build.sbt", "project.clj", "deps.edn"]],
  ["build", ["build.gradle", "build.gradle.kts", "pubspec.yaml", "package.json", "setup.py", "pyproject.toml"]],
  ["dist", ["package.json", "setup.py", "pyproject.toml"]],
  ["out", ["package.json", "build.mill", "build.sc"]],
  ["coverage", ["package.json", "Gemfile"]],
  ["bin", [".csproj", ".fsproj", ".vbproj"]],
  ["obj", [".csproj", ".fsproj", ".vbproj"]],
  ["deps", ["mix.exs"]],
  ["_build", ["mix.exs", "conf.py", "dune-project", "rebar.config"]],
  ["_deps", ["CMakeCache.txt"]],
  [".build", ["Package.swift"]],
  ["blib", ["Makefile.PL", "Build.PL"]],
  ["renv", ["renv.lock"]],
]);

/** Entries that mark the folder holding them as another checkout, a virtual environment, a cache or a build tree. */
// deno-fmt-ignore
const FOREIGN_MARKERS = new Set([
  ".git", "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "meson-private", "CMakeCache.txt",
]);

/** Whether a folder is not the project's own, by what is in it. */
export function isForeign(entries: readonly { name: string }[]): boolean {
  for (const { name } of entries) {
    if (!FOREIGN_MARKERS.has(name)) continue;
    // A build inside the sources leaves the cache beside CMakeLists.txt.
    if (name !== "CMakeCache.txt" || !entries.some((entry) => entry.name === "CMakeLists.txt")) return true;
  }
  return false;
}

/** Whether a sub-folder is installed, vendored or generated, given its parent and the files beside it. */
export function isPruned(name: string, parent: string, filesBeside: readonly string[]): boolean {
  if (NEVER_OWN.has(name) || name.endsWith(".egg-info")) return true;
  if (VENDORED.has(name)) return !MONOREPO_FOLDERS.has(basename(parent));
  return OUTPUT_BESIDE.get(name)?.some((ending) => filesBeside.some((file) => file.endsWith(ending))) ?? false;
}
