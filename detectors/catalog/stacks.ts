import type { EcosystemId, StackId } from "../core/manifest.ts";

export interface Stack {
  readonly id: StackId;
  readonly name: string;
  readonly ecosystem: EcosystemId;
  /** Extensions of its source files. */
  readonly extensions: string;
  /** Folders whose sources show the stack with no manifest: "." is the root alone, others count to any depth. */
  readonly looseIn?: string;
  /** What people call it in a declaration, comma-separated. */
  readonly aliases: string;
}

/** In the order that settles an otherwise exact tie. */
// deno-fmt-ignore
export const STACKS: readonly Stack[] = [
  { id: "python", name: "Python", ecosystem: "python", extensions: ".py .robot", looseIn: ".", aliases: "python,python3,django,flask,fastapi" },
  { id: "typescript", name: "TypeScript/Node.js", ecosystem: "node", extensions: ".ts .tsx .mts .cts", looseIn: "src", aliases: "typescript,ts" },
  { id: "javascript", name: "JavaScript/Node.js", ecosystem: "node", extensions: ".js .jsx .mjs .cjs", looseIn: "src", aliases: "javascript,js" },
  { id: "rust", name: "Rust", ecosystem: "rust", extensions: ".rs", aliases: "rust" },
  { id: "php", name: "PHP", ecosystem: "php", extensions: ".php", looseIn: ". src", aliases: "php,laravel,symfony" },
  { id: "ruby", name: "Ruby", ecosystem: "ruby", extensions: ".rb", looseIn: "app", aliases: "ruby,rails" },
  { id: "go", name: "Go", ecosystem: "go", extensions: ".go", aliases: "go,golang" },
  { id: "java", name: "Java", ecosystem: "jvm", extensions: ".java", looseIn: "src", aliases: "java" },
  { id: "kotlin", name: "Kotlin", ecosystem: "jvm", extensions: ".kt", looseIn: "src", aliases: "kotlin" },
  { id: "dotnet", name: "C#/.NET", ecosystem: "dotnet", extensions: ".cs .fs .vb", looseIn: ".", aliases: "c#,f#,.net,dotnet,csharp,asp.net" },
  { id: "dart", name: "Flutter/Dart", ecosystem: "dart", extensions: ".dart", looseIn: "lib", aliases: "dart,flutter" },
  { id: "react-native", name: "React Native", ecosystem: "node", extensions: "", aliases: "react native,expo" },
  { id: "elixir", name: "Elixir", ecosystem: "elixir", extensions: ".ex .exs", aliases: "elixir,phoenix" },
];

export function stackOf(id: StackId): Stack {
  return STACKS.find((stack) => stack.id === id) as Stack;
}
