// What people call things in a register, where the other tables' names and first packages do not say it.
import type { EcosystemId } from "../core/manifest.ts";
import type { Technology } from "./technology.ts";

/** Adds to the catalog's row of that id. */
export interface Product extends Partial<Technology> {
  readonly id: string;
  /** Further names, comma-separated. Case, spaces and punctuation are ignored. */
  readonly aliases?: string;
  readonly category?: string;
}

/** A language or a runtime. The ids are those of `RuntimeNeed.runtime` and `StackId`. */
export interface Platform extends Product {
  readonly name: string;
  readonly ecosystem: EcosystemId;
}

// deno-fmt-ignore
export const PLATFORMS: readonly Platform[] = [
  { id: "typescript", name: "TypeScript", ecosystem: "node", category: "language", packages: { node: ["typescript"] } },
  { id: "javascript", name: "JavaScript", ecosystem: "node", category: "language" },
  { id: "node", name: "Node.js", ecosystem: "node", category: "runtime", aliases: "node" },
  { id: "deno", name: "Deno", ecosystem: "node", category: "runtime" },
  { id: "bun", name: "Bun", ecosystem: "node", category: "runtime" },
  { id: "python", name: "Python", ecosystem: "python", category: "language", aliases: "cpython,python3" },
  { id: "go", name: "Go", ecosystem: "go", category: "language", aliases: "golang" },
  { id: "rust", name: "Rust", ecosystem: "rust", category: "language", aliases: "rustc" },
  { id: "ruby", name: "Ruby", ecosystem: "ruby", category: "language" },
  { id: "php", name: "PHP", ecosystem: "php", category: "language" },
  { id: "java", name: "Java", ecosystem: "jvm", category: "language", aliases: "jdk,openjdk" },
  { id: "kotlin", name: "Kotlin", ecosystem: "jvm", category: "language" },
  { id: "dotnet", name: ".NET", ecosystem: "dotnet", category: "runtime", aliases: "dotnet,dotnet-core,.net core" },
  { id: "elixir", name: "Elixir", ecosystem: "elixir", category: "language" },
  { id: "erlang", name: "Erlang", ecosystem: "elixir", category: "runtime", aliases: "otp" },
  { id: "ghc", name: "GHC", ecosystem: "haskell", category: "runtime" },
  { id: "opentofu", name: "OpenTofu", ecosystem: "terraform", category: "runtime", aliases: "tofu" },
  { id: "dart", name: "Dart", ecosystem: "dart", category: "language" },
  { id: "flutter", name: "Flutter", ecosystem: "dart", category: "framework", packages: { dart: ["flutter"] } },
];

/**
 * `packages` are the product's own: its name approves them. One that ends in `*` need not share its version.
 * A register knows a row of the topics only if it is named here, so that a new row changes no stored review.
 */
// deno-fmt-ignore
export const PRODUCTS: readonly Product[] = [
  { id: "angular", packages: { node: ["@angular/core", "@angular/*"] } },
  { id: "nestjs", packages: { node: ["@nestjs/core", "@nestjs/common", "@nestjs/*"] } },
  { id: "webpack", packages: { node: ["webpack"] } },
  { id: "remix", packages: { node: ["@remix-run/react", "@remix-run/*"] } },
  { id: "solid", aliases: "solidjs" },
  { id: "rails", aliases: "ruby on rails" },
  { id: "symfony", packages: { php: ["symfony/framework-bundle", "symfony/*"] } },
  { id: "spring-boot", packages: { jvm: ["org.springframework.boot", "org.springframework.boot:*"] } },
  { id: "quarkus", packages: { jvm: ["io.quarkus", "io.quarkus:*"] } },
  { id: "ktor", packages: { jvm: ["io.ktor.plugin", "io.ktor:*"] } },
  { id: "prisma", packages: { node: ["prisma", "@prisma/client"], python: ["prisma"] } },
  { id: "drizzle", packages: { node: ["drizzle-orm", "drizzle-kit*"] } },
  { id: "efcore", aliases: "ef core" },
  { id: "postgres", aliases: "postgres" },
  { id: "playwright", aliases: "playwright" },
  { id: "kysely", category: "database" }, { id: "objection", category: "database" }, { id: "peewee", category: "database" },
  { id: "tortoise", category: "database" }, { id: "sequel", category: "database" }, { id: "supabase", category: "database" },
  { id: "turborepo" }, { id: "nx", group: "monorepo tool" }, { id: "changesets" }, { id: "semantic-release" }, { id: "release-it" },
  { id: "husky" }, { id: "lefthook" }, { id: "commitlint" }, { id: "ncc" },
  { id: "babel", packages: { node: ["@babel/core"] } },
  { id: "swc" }, { id: "tailwind", aliases: "tailwind" }, { id: "mui", aliases: "mui" }, { id: "chakra" }, { id: "radix", aliases: "radix" },
  { id: "antd" }, { id: "react-router" }, { id: "tanstack-query", aliases: "react query" }, { id: "redux-toolkit" }, { id: "trpc" },
  { id: "storybook" }, { id: "docusaurus" }, { id: "posthog" }, { id: "sentry" }, { id: "testing-library" }, { id: "drf", aliases: "drf" },
];
