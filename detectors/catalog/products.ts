// What people call things in a register, where the other tables' names and first packages do not say it.
import type { EcosystemId } from "../core/manifest.ts";
import type { Technology } from "./technology.ts";

/** A row whose id is in another table adds to that row. */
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
  { id: "dart", name: "Dart", ecosystem: "dart", category: "language" },
  { id: "flutter", name: "Flutter", ecosystem: "dart", category: "framework", packages: { dart: ["flutter"] } },
];

/** `packages` are the product's own: its name approves them. One that ends in `*` need not share its version. */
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
  { id: "kysely", name: "Kysely", category: "database", group: "ORM", packages: { node: ["kysely"] } },
  { id: "objection", name: "Objection.js", category: "database", group: "ORM", implies: ["knex"], packages: { node: ["objection"] } },
  { id: "peewee", name: "Peewee", category: "database", group: "ORM", packages: { python: ["peewee"] } },
  { id: "tortoise", name: "Tortoise ORM", category: "database", group: "ORM", packages: { python: ["tortoise-orm"] } },
  { id: "sequel", name: "Sequel", category: "database", group: "ORM", packages: { ruby: ["sequel"] } },
  { id: "supabase", name: "Supabase", category: "database", packages: { node: ["@supabase/supabase-js"], python: ["supabase"] } },
  { id: "turborepo", name: "Turborepo", group: "monorepo tool", packages: { node: ["turbo"] } },
  { id: "nx", name: "Nx", group: "monorepo tool", packages: { node: ["nx"] } },
  { id: "changesets", name: "Changesets", group: "release tool", packages: { node: ["@changesets/cli"] } },
  { id: "semantic-release", name: "semantic-release", group: "release tool", packages: { node: ["semantic-release"] } },
  { id: "release-it", name: "release-it", group: "release tool", packages: { node: ["release-it"] } },
  { id: "husky", name: "Husky", group: "git hook manager", packages: { node: ["husky"] } },
  { id: "lefthook", name: "Lefthook", group: "git hook manager", packages: { node: ["lefthook"] } },
  { id: "commitlint", name: "commitlint", packages: { node: ["@commitlint/cli"] } },
  { id: "ncc", name: "ncc", packages: { node: ["@vercel/ncc"] } },
  { id: "babel", name: "Babel", packages: { node: ["@babel/core"] } },
  { id: "swc", name: "SWC", packages: { node: ["@swc/core"] } },
  { id: "tailwind", name: "Tailwind CSS", aliases: "tailwind", packages: { node: ["tailwindcss"] } },
  { id: "mui", name: "Material UI", aliases: "mui", packages: { node: ["@mui/material"] } },
  { id: "chakra", name: "Chakra UI", packages: { node: ["@chakra-ui/react"] } },
  { id: "radix", name: "Radix UI", aliases: "radix", packages: { node: ["@radix-ui/*"] } },
  { id: "antd", name: "Ant Design", packages: { node: ["antd"] } },
  { id: "react-router", name: "React Router", packages: { node: ["react-router", "react-router-dom"] } },
  { id: "tanstack-query", name: "TanStack Query", aliases: "react query", packages: { node: ["@tanstack/react-query", "@tanstack/vue-query"] } },
  { id: "redux-toolkit", name: "Redux Toolkit", packages: { node: ["@reduxjs/toolkit"] } },
  { id: "trpc", name: "tRPC", packages: { node: ["@trpc/server", "@trpc/*"] } },
  { id: "storybook", name: "Storybook", packages: { node: ["storybook", "@storybook/*"] } },
  { id: "docusaurus", name: "Docusaurus", packages: { node: ["@docusaurus/core"] } },
  { id: "posthog", name: "PostHog", packages: { node: ["posthog-js", "posthog-node*"] } },
  { id: "sentry", name: "Sentry", packages: { node: ["@sentry/*"], python: ["sentry-sdk"] } },
  { id: "testing-library", name: "React Testing Library", packages: { node: ["@testing-library/react"] } },
  { id: "drf", name: "Django REST Framework", aliases: "drf", packages: { python: ["djangorestframework"] } },
];
