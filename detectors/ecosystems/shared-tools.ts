// Tools that belong to no one ecosystem.
import type { Tool } from "../commands/tool.ts";

// deno-fmt-ignore
export const SHARED_TOOLS: readonly Tool[] = [
  { id: "aws-cdk", name: "AWS CDK", category: "framework", packages: { node: ["aws-cdk", "aws-cdk-lib", "@aws-cdk/*"], python: ["aws-cdk-*"], jvm: ["software.amazon.awscdk:*"], dotnet: ["Amazon.CDK*"], go: ["github.com/aws/aws-cdk-go/*"] }, files: ["cdk.json"] },
  { id: "tauri", name: "Tauri", category: "framework", packages: { node: ["@tauri-apps/cli", "@tauri-apps/api"], rust: ["tauri"] }, group: "desktop shell" },
];
