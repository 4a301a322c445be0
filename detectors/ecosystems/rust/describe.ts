import { decide } from "../../commands/choose.ts";
import type { Conventions, Description, PresentTool } from "../../commands/workbench.ts";
import { type Evidence, fact } from "../../core/facts.ts";
import { child } from "../../core/paths.ts";
import { toolsWithEvidence } from "../describing.ts";
import { inspect } from "./inspect.ts";
import { refine } from "./refine.ts";
import { buildsForBareMetal } from "./settings.ts";
import { NEXTEST_CONFIG, nextestConfigOf, rootBenchOf, type Site } from "./site.ts";
import { groupOf } from "./test-file.ts";
import { TOOLS } from "./tools.ts";

// deno-fmt-ignore
const CONFIG_FILES = [
  "Cargo.toml", "rust-toolchain.toml", "rust-toolchain", "rustfmt.toml", ".rustfmt.toml", "clippy.toml", ".clippy.toml",
  ".cargo/config.toml", NEXTEST_CONFIG,
];

/** A member is tested as its workspace is. */
function nextestEvidence(site: Site): Evidence | null {
  const root = rootBenchOf(site);
  const [run] = (root && decide(root, "test").chosen?.runs) ?? [];
  if (run) return run.runner === "nextest" ? run.leaf.evidence : null;
  const file = nextestConfigOf(site);
  return file ? { file } : null;
}

function toolsOf(site: Site, found: readonly PresentTool[]): readonly PresentTool[] {
  const evidence = nextestEvidence(site);
  return [...toolsWithEvidence(TOOLS, ({ id }) => id === "nextest" ? evidence : null), ...found];
}

function conventionsOf({ repo, crate: { path, evidence } }: Site): Conventions {
  return {
    testPatterns: repo.hasFolder(child(path, "tests")) ? fact(["tests/**/*.rs", "src/**/*.rs"], evidence) : null,
    configFiles: CONFIG_FILES.map((name) => child(path, name)).filter((file) => repo.has(file)),
  };
}

export function describe(site: Site): Description {
  const { repo, crate } = site;
  return {
    get notes() {
      return buildsForBareMetal(repo, crate)
        ? ["Cargo builds for a bare-metal target here, where cargo test does not work"]
        : [];
    },
    tools: (found) => toolsOf(site, found),
    inspect: (run) => inspect(crate, run),
    refine: (plan) => refine(site, plan),
    // In `--exclude shop_*` the pattern is Cargo's, and zsh refuses one that fits no file.
    start: (step) => ({ ...step, globs: [] }),
    groupOf: (file, { tool }) => tool.category === "test-runner" ? groupOf(repo, crate, file) : "",
    conventions: () => conventionsOf(site),
  };
}
