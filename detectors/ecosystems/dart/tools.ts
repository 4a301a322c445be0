import type { Tool } from "../../commands/tool.ts";

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "pub", name: "pub", category: "package-manager", programs: ["dart", "flutter"] },
  { id: "flutter-test", name: "flutter test", category: "test-runner", packages: { dart: ["flutter_test"] }, programs: ["flutter:test"] },
  { id: "dart-test", name: "dart test", category: "test-runner", packages: { dart: ["test"] }, programs: ["dart:test"] },
  { id: "flutter", name: "Flutter", category: "framework", shipped: { dart: ["flutter"] } },
];
