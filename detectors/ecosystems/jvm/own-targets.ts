import type { Context, Toolchain } from "../ecosystem.ts";
import { targetCommand } from "../targets.ts";
import { type BuildTool, isCallOf } from "./module.ts";

const JOBS = [
  { kind: "test", asks: /(?:^|:)(?:test\w*|\w+Tests?|check|verify)$/ },
  { kind: "build", asks: /(?:^|:)(?:build|assemble\w*|package|install|bootJar)$/ },
  { kind: "lint", asks: /lint|check|detekt/i },
] as const;

/** Make, just and Task targets that run the build tool replace direct calls, as they carry the project's set-up. */
export function withOwnTargets(context: Context, tool: BuildTool, folder: string, toolchain: Toolchain): Toolchain {
  const own = JOBS.flatMap(({ kind, asks }) => {
    const target = targetCommand(
      context,
      folder,
      [kind],
      (call) => isCallOf(tool, call) && call.args.some((word) => asks.test(word)),
    );
    return target ? [[kind, target]] : [];
  });
  return { ...toolchain, ...Object.fromEntries(own) };
}
