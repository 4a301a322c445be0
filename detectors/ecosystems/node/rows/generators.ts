import type { Tool } from "../../../commands/tool.ts";

// deno-fmt-ignore
export const GENERATOR_ROWS: readonly Tool[] = [
  { id: "graphql-codegen", name: "GraphQL Code Generator", category: "code-generator", packages: { node: ["@graphql-codegen/cli"] }, files: ["codegen.yml", "codegen.yaml", "codegen.json", "codegen.ts", "codegen.js"], jobs: {
    codegen: { call: ["graphql-codegen"], alsoCalled: [["gql-gen"], ["graphql-codegen-esm"]], except: ["init", "--check"], unasked: "if-configured", watch: { on: ["-w", "--watch"] } },
  } },
  { id: "orval", name: "Orval", category: "code-generator", packages: { node: ["orval"] }, files: ["orval.config.*"], jobs: {
    codegen: { call: ["orval"], unasked: "if-configured", watch: { on: ["-w", "--watch"] } },
  } },
  { id: "openapi-typescript", name: "openapi-typescript", category: "code-generator", packages: { node: ["openapi-typescript"] }, jobs: {
    codegen: { call: ["openapi-typescript"], except: ["--check"], unasked: "never" },
  } },
  { id: "relay", name: "Relay", category: "code-generator", packages: { node: ["relay-compiler"] }, files: ["relay.config.*"], jobs: {
    codegen: { call: ["relay-compiler"], except: ["--validate"], unasked: "if-configured" },
  } },
  { id: "prisma-client", name: "Prisma", category: "code-generator", packages: { node: ["prisma"] }, jobs: {
    codegen: { call: ["prisma", "generate"], flags: { valued: ["--schema", "--config"] } },
  } },
  { id: "playwright-bdd", name: "Playwright-BDD", category: "code-generator", packages: { node: ["playwright-bdd"] }, jobs: {
    codegen: { call: ["bddgen"], except: ["export", "env"], unasked: "never" },
  } },
];
