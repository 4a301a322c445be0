import type { Tool } from "../../commands/tool.ts";

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "cargo", name: "Cargo", category: "package-manager", programs: ["cargo"] },
  { id: "cargotest", name: "cargo test", category: "test-runner", programs: ["cargo:test"] },
  { id: "nextest", name: "nextest", category: "test-runner", programs: ["cargo:nextest"] },
  { id: "clippy", name: "Clippy", category: "linter", files: ["clippy.toml", ".clippy.toml"], programs: ["cargo:clippy", "clippy", "actions-rs/clippy-check"] },
  { id: "axum", name: "axum", category: "framework", shipped: { rust: ["axum"] }, group: "web server framework" },
  { id: "actix", name: "Actix Web", category: "framework", shipped: { rust: ["actix-web"] }, group: "web server framework" },
  { id: "rocket", name: "Rocket", category: "framework", shipped: { rust: ["rocket"] }, group: "web server framework" },
  { id: "warp", name: "warp", category: "framework", shipped: { rust: ["warp"] }, group: "web server framework" },
  { id: "poem", name: "Poem", category: "framework", shipped: { rust: ["poem"] }, group: "web server framework" },
];
