import type { Ecosystem, EcosystemId, StackId } from "../core/project.ts";

export interface EcosystemEntry {
  readonly id: EcosystemId;
  /** File names that make the ecosystem worth loading. It gets every path that fits, shallowest first. */
  readonly manifests: RegExp;
  /** A folder name, and the files directly in such a folder that are manifests too. */
  readonly manifestFolder?: { readonly name: string; readonly files: RegExp };
  /** The stack of a project with no sources yet. */
  readonly defaultStack: StackId;
  /** A file that points to another stack, and how much more that stack's sources then weigh. */
  readonly hint?: { readonly file: string; readonly stack: StackId; readonly weight: number };
  /** Extensions of sources that count for whichever stack their project has. */
  readonly sharedExtensions?: string;
  /** The specifier is literal so that bundles and runs from a URL can follow it. */
  load(): Promise<Ecosystem>;
}

// deno-fmt-ignore
export const ECOSYSTEMS: readonly EcosystemEntry[] = [
  { id: "node", manifests: /^(?:package\.json|deno\.jsonc?|app\.json)$/, defaultStack: "javascript", hint: { file: "tsconfig.json", stack: "typescript", weight: 4 }, sharedExtensions: ".vue .svelte .astro", load: () => import("./node/mod.ts") },
  { id: "python", manifests: /^(?:pyproject\.toml|setup\.py|setup\.cfg|Pipfile|environment\.ya?ml|[\w.-]{0,40}[Rr]equirements?[\w.-]{0,40}\.(?:txt|in)|tox\.ini|manage\.py)$/, manifestFolder: { name: "requirements", files: /\.(?:txt|in)$/ }, defaultStack: "python", load: () => import("./python/mod.ts") },
  { id: "go", manifests: /^go\.(?:mod|work)$/, defaultStack: "go", load: () => import("./go/mod.ts") },
  { id: "rust", manifests: /^Cargo\.toml$/, defaultStack: "rust", load: () => import("./rust/mod.ts") },
  { id: "ruby", manifests: /^(?:Gemfile|gems\.rb)$|\.gemspec$/, defaultStack: "ruby", load: () => import("./ruby/mod.ts") },
  { id: "php", manifests: /^composer\.json$/, defaultStack: "php", load: () => import("./php/mod.ts") },
  { id: "jvm", manifests: /^(?:pom\.xml|(?:build|settings)\.gradle(?:\.kts)?)$/, defaultStack: "java", hint: { file: "build.gradle.kts", stack: "kotlin", weight: 1 }, sharedExtensions: ".groovy", load: () => import("./jvm/mod.ts") },
  { id: "dotnet", manifests: /\.(?:csproj|fsproj|vbproj|slnx?|CSPROJ|SLN)$/, defaultStack: "dotnet", load: () => import("./dotnet/mod.ts") },
  { id: "elixir", manifests: /^mix\.exs$/, defaultStack: "elixir", load: () => import("./elixir/mod.ts") },
  { id: "dart", manifests: /^pubspec\.yaml$/, defaultStack: "dart", load: () => import("./dart/mod.ts") },
];
