import { words } from "./lists.ts";
import { basename } from "./paths.ts";

const NEVER_OWN = new Set(words(`
  .git .hg .svn node_modules bower_components jspm_packages .yarn .pnpm-store .npm .next .nuxt .output .svelte-kit
  .angular .astro .turbo .nx .vercel .netlify .expo .parcel-cache .cache .docusaurus .serverless cdk.out storybook-static
  .venv site-packages __pycache__ __pypackages__ .tox .nox .eggs .pixi .mypy_cache .pytest_cache .ruff_cache
  .ipynb_checkpoints .gradle .m2 kotlin-js-store .dart_tool .pub-cache .fvm Pods Carthage DerivedData .terraform
  .idea .vs .elixir_ls __generated__ __MACOSX
`));

/** Somebody else's code, unless a monorepo happens to give one of its own packages the name. */
const VENDORED = new Set(words("vendor vendored _vendor third_party third-party thirdparty 3rdparty generated"));
const MONOREPO_FOLDERS = new Set(words("packages apps services"));

/** Names that mean build output or installed packages only beside the manifest whose tool makes them. */
const OUTPUT_BESIDE = new Map<string, RegExp>([
  ["target", /^(?:Cargo\.toml|pom\.xml)$/],
  ["build", /^(?:build\.gradle(?:\.kts)?|pubspec\.yaml|package\.json|setup\.py|pyproject\.toml)$/],
  ["dist", /^(?:package\.json|setup\.py|pyproject\.toml)$/],
  ["out", /^package\.json$/],
  ["coverage", /^(?:package\.json|Gemfile)$/],
  ["bin", /\.[cfv][sb]proj$/i],
  ["obj", /\.[cfv][sb]proj$/i],
  ["deps", /^mix\.exs$/],
  ["_build", /^(?:mix\.exs|conf\.py)$/],
]);

/** An entry that marks the folder holding it as another checkout, a virtual environment or a cache. */
export const FOREIGN_MARKERS: readonly string[] = [".git", "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"];

/** Whether a sub-folder is installed, vendored or generated, given its parent and the files beside it. */
export function isPruned(name: string, parent: string, filesBeside: readonly string[]): boolean {
  if (NEVER_OWN.has(name) || name.endsWith(".egg-info")) return true;
  if (VENDORED.has(name)) return !MONOREPO_FOLDERS.has(basename(parent));
  const manifest = OUTPUT_BESIDE.get(name);
  return manifest !== undefined && filesBeside.some((file) => manifest.test(file));
}
