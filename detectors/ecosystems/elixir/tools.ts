import type { Tool } from "../../commands/tool.ts";

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "mix", name: "Mix", category: "package-manager", programs: ["mix"] },
  { id: "exunit", name: "ExUnit", category: "test-runner", programs: ["mix:test"] },
  { id: "credo", name: "Credo", category: "linter", packages: { elixir: ["credo"] }, files: [".credo.exs"], programs: ["mix:credo"] },
  { id: "dialyzer", name: "Dialyzer", category: "type-checker", packages: { elixir: ["dialyxir"] } },
  { id: "phoenix", name: "Phoenix", category: "framework", shipped: { elixir: ["phoenix", "phoenix_live_view"] }, servesAssets: true },
];
