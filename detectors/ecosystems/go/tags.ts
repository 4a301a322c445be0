// Build tags: those that a call passes, and those that a file asks for.
import { type Arguments, isListed } from "../../commands/arguments.ts";
import { unique } from "../../core/lists.ts";
import { flagValues } from "../../formats/flags.ts";

type Flags = Arguments["flags"];

/** Constraints that the platform or the toolchain decides, which `-tags` must not force. */
// deno-fmt-ignore
const BUILT_IN_TAGS = [
  "aix", "android", "darwin", "dragonfly", "freebsd", "illumos", "ios", "js", "linux", "netbsd", "openbsd", "plan9",
  "solaris", "wasip1", "windows", "zos", "unix", "386", "amd64", "arm", "arm64", "loong64", "mips", "mipsle", "mips64",
  "mips64le", "ppc64", "ppc64le", "riscv64", "s390x", "wasm", "cgo", "gc", "gccgo", "race", "msan", "asan", "ignore",
];
const TAG_FLAGS = ["-tags", "--tags", "--build-tags"];
const SUBSTITUTION = /\$\{\{[^}]{0,200}\}\}|\$[({][^)}]{0,200}[)}]/g;

/** Go obeys only the last `-tags`. A tag that is only known when the call runs is left out, and the others stay. */
export function tagsIn(flags: Flags): string[] {
  const list = flagValues(flags.flat(), ...TAG_FLAGS).at(-1) ?? "";
  return list.replace(SUBSTITUTION, "$").split(/[ ,]/).filter((tag) => /^[\w.]+$/.test(tag));
}

export function withTags(flags: Flags, tags: readonly string[], name = "-tags"): Flags {
  const others = flags.filter(([flag]) => !isListed(TAG_FLAGS, flag));
  return tags.length > 0 ? [...others, [name, unique(tags).join(",")]] : others;
}

/** The tags that a file's `//go:build` line asks for. Of alternatives, the first is enough. */
export function tagsNeededBy(text: string): string[] {
  const constraint = /^\/\/(?:go:build| \+build) (.{1,512})/m.exec(text.slice(0, text.search(/^package /m)))?.[1] ?? "";
  const terms: string[] = constraint.replace(/!\([^()]*\)/g, "").split("||")[0].match(/!?[\w.]+/g) ?? [];
  return terms.filter((term) => !/^!|^go(?:1|experiment)\./.test(term) && !BUILT_IN_TAGS.includes(term));
}
