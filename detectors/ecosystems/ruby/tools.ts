import type { Tool } from "../../commands/tool.ts";

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "bundler", name: "Bundler", category: "package-manager", programs: ["bundle", "rake", "rails"] },
  { id: "cucumber", name: "Cucumber", category: "test-runner", packages: { ruby: ["cucumber", "cucumber-rails"] }, programs: ["cucumber"], endToEnd: true },
  { id: "rspec", name: "RSpec", category: "test-runner", packages: { ruby: ["rspec", "rspec-core", "rspec-rails"] }, files: [".rspec"], programs: ["rspec"] },
  { id: "minitest", name: "Minitest", category: "test-runner", packages: { ruby: ["minitest", "minitest-*"] } },
  { id: "test-unit", name: "test-unit", category: "test-runner", packages: { ruby: ["test-unit"] } },
  { id: "rubocop", name: "RuboCop", category: "linter", packages: { ruby: ["rubocop", "rubocop-*"] }, files: [".rubocop.yml"], programs: ["rubocop"] },
  { id: "standardrb", name: "Standard Ruby", category: "linter", packages: { ruby: ["standard"] }, files: [".standard.yml"], programs: ["standardrb"] },
  { id: "rails", name: "Rails", category: "framework", shipped: { ruby: ["rails", "railties"] }, group: "web server framework", servesAssets: true },
  { id: "sinatra", name: "Sinatra", category: "framework", shipped: { ruby: ["sinatra"] }, group: "web server framework", servesAssets: true },
];
