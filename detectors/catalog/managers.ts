import type { EcosystemId } from "../core/manifest.ts";

export interface Manager {
  readonly id: string;
  readonly name: string;
  readonly ecosystem: EcosystemId;
  /** Its programs, space-separated. */
  readonly programs: string;
  /** Sub-commands that install or change the project's dependencies by this manager's own lockfile. */
  readonly installs?: string;
  /** The command that adds a package. */
  readonly adds?: string;
}

// deno-fmt-ignore
export const MANAGERS: readonly Manager[] = [
  { id: "npm", name: "npm", ecosystem: "node", programs: "npm", installs: "install i ci add uninstall remove rm", adds: "npm install" },
  { id: "yarn", name: "Yarn", ecosystem: "node", programs: "yarn", installs: "install add remove", adds: "yarn add" },
  { id: "pnpm", name: "pnpm", ecosystem: "node", programs: "pnpm", installs: "install i add remove rm", adds: "pnpm add" },
  { id: "bun", name: "Bun", ecosystem: "node", programs: "bun", installs: "install i ci add remove rm", adds: "bun add" },
  { id: "deno", name: "Deno", ecosystem: "node", programs: "deno" },
  { id: "uv", name: "uv", ecosystem: "python", programs: "uv", installs: "sync add remove", adds: "uv add" },
  { id: "poetry", name: "Poetry", ecosystem: "python", programs: "poetry", installs: "install sync add remove", adds: "poetry add" },
  { id: "pdm", name: "PDM", ecosystem: "python", programs: "pdm", installs: "install sync add remove", adds: "pdm add" },
  { id: "hatch", name: "Hatch", ecosystem: "python", programs: "hatch" },
  { id: "pipenv", name: "Pipenv", ecosystem: "python", programs: "pipenv", installs: "install sync uninstall", adds: "pipenv install" },
  { id: "conda", name: "conda", ecosystem: "python", programs: "conda mamba micromamba" },
  { id: "pip", name: "pip", ecosystem: "python", programs: "pip tox nox" },
  { id: "cargo", name: "Cargo", ecosystem: "rust", programs: "cargo" },
  { id: "gomod", name: "Go modules", ecosystem: "go", programs: "go" },
  { id: "bundler", name: "Bundler", ecosystem: "ruby", programs: "bundle rake rails" },
  { id: "composer", name: "Composer", ecosystem: "php", programs: "composer artisan" },
  { id: "maven", name: "Maven", ecosystem: "jvm", programs: "mvn mvnw" },
  { id: "gradle", name: "Gradle", ecosystem: "jvm", programs: "gradle gradlew" },
  { id: "nuget", name: "NuGet", ecosystem: "dotnet", programs: "dotnet nuget" },
  { id: "mix", name: "Mix", ecosystem: "elixir", programs: "mix" },
  { id: "pub", name: "pub", ecosystem: "dart", programs: "dart flutter" },
];
