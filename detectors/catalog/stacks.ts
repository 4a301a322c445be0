// What `primary_stack` can be: any language, or a platform that only a manifest shows.
import type { StackId } from "../core/manifest.ts";
import { type Language, LANGUAGES } from "./languages.ts";

export type Stack = Language;

export const STACKS: readonly Stack[] = [
  ...LANGUAGES,
  { id: "react-native", name: "React Native", endings: [], family: "javascript", aliases: ["react native", "expo"] },
];

export function stackOf(id: StackId): Stack {
  return STACKS.find((stack) => stack.id === id) as Stack;
}

/** The id of the language that names a stack's family: `c` for C++, `java` for Kotlin, `go` for Go. */
export function familyOf(id: StackId): StackId {
  return stackOf(id).family ?? id;
}
