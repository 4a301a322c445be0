import type { Flags } from "./cli.ts";
import { aligned } from "./output.ts";
import {
  atProjectRoot,
  type Grant,
  grantsForLine,
  permissionFlags,
  type ScriptName,
  SCRIPTS,
  VERSION,
} from "./scripts.ts";

const ABOUT_OVERRIDES = "To correct an answer or leave folders out, put .stackprint.json at the project's root:\n" +
  '  {"test_cmd": "make test", "ignore": ["legacy/**"]}';

export function versionText(name: ScriptName): string {
  return `${name} ${VERSION}`;
}

/** When a grant is needed, in words. */
export function conditionOf({ when, unless, optionalFor }: Grant): string {
  const listed = (flags: readonly string[]): string => flags.map((flag) => `--${flag}`).join(", ");
  if (optionalFor) return `optional, for ${optionalFor}`;
  const conditions = [when && `with ${listed(when)}`, unless && `except with ${listed(unless)}`];
  return conditions.filter(Boolean).join("; ") || "always";
}

export function helpText(name: ScriptName, flags: Flags): string {
  const { summary, operand, example, grants } = SCRIPTS[name];
  const exampleFlags = permissionFlags(
    grantsForLine(name, example),
    (target) => target === "DEST" ? [example] : atProjectRoot(target),
  );
  const flagRows = Object.entries(flags).map(([flag, { value, choices, repeatable, help }]) => [
    `  --${flag}${value ? ` ${value}` : ""}`,
    `${help}${choices ? `: ${choices.join(", ")}` : ""}${repeatable ? " (repeatable)" : ""}`,
  ]);
  return [
    summary,
    `Usage: deno run --no-config <permissions> ${name}.ts ${operand} [flags]`,
    `Flags:\n${aligned(flagRows)}`,
    ...(operand === "DEST" ? [] : [ABOUT_OVERRIDES]),
    `Permissions:\n${aligned(grants.map((grant) => [`  ${permissionFlags([grant])}`, conditionOf(grant)]))}`,
    `Example:\n  deno run --no-config ${exampleFlags.join(" ")} scripts/${name}.ts ${example}`,
  ].join("\n\n");
}
