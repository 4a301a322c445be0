import type { Tool } from "../../commands/tool.ts";
import type { Ecosystem } from "../ecosystem.ts";
import { NO_FLAGS } from "../row-parts.ts";

/** Nothing is copied from CI, whose configurations often build on the project's own remote machines. */
const EVERY_TARGET = { operands: ["//..."], flags: NO_FLAGS };
/** `refine` finds the target that does the job. */
const RUN = { call: ["bazel", "run"], flags: NO_FLAGS };
const BUILDIFIER = {
  call: ["buildifier"],
  operands: ["-r", "."],
  unasked: "if-configured",
  flags: NO_FLAGS,
} as const;

// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  { id: "bazel", name: "Bazel", category: "package-manager", jobs: {
    install: { ...EVERY_TARGET, call: ["bazel", "fetch"] },
    build: { ...EVERY_TARGET, call: ["bazel", "build"], alsoCalled: [["bazelisk", "build"]] },
    format: RUN,
    codegen: RUN,
    test: {
      ...EVERY_TARGET, call: ["bazel", "test"], alsoCalled: [["bazelisk", "test"]],
      select: { takes: "<target>", name: (name, paths) => [`--test_filter=${name}`, ...paths] },
    },
  } },
  { id: "buildifier", name: "Buildifier", category: "formatter", isOnMachine: true, files: [".buildifier.json"], jobs: {
    format: { ...BUILDIFIER, unless: ["-mode=check", "--mode=check", "-mode=diff", "--mode=diff"] },
    lint: { ...BUILDIFIER, needs: ["-mode=check", "--mode=check", "-mode=diff", "--mode=diff"], isMinor: true },
  } },
];

export const bazel: Ecosystem = {
  id: "bazel",
  page: "others",
  languages: ["starlark"],
  alsoBuilds: "any",
  programs: ["bazel", "bazelisk"],
  manifests: /^(?:MODULE\.bazel|WORKSPACE(?:\.bazel)?)$/,
  tools: TOOLS,
  read: async (repo, manifests) => (await import("./units.ts")).read(repo, manifests),
};
