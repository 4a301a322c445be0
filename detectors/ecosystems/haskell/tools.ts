import type { Job, Tool } from "../../commands/tool.ts";
import { NO_FLAGS } from "../row-parts.ts";

const BY_FRAMEWORK: Job["select"] = { endings: ["Spec.hs"], takesOnlyOne: true, name: () => [] };
const SOURCES = { endings: [".hs"], takesFolders: true };

/** Ormolu and its fork take the same flags. */
function ormoluJobs(program: string, settings: Partial<Job>): Tool["jobs"] {
  const job = { call: [program], flags: NO_FLAGS, select: SOURCES, ...settings };
  return {
    format: { ...job, needs: ["--mode=inplace", "inplace", "-i"] },
    lint: { ...job, needs: ["--mode=check", "check"], except: ["-i"], isMinor: true },
  };
}

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "cabal", name: "Cabal", category: "package-manager", programs: ["cabal"], jobs: {
    install: { call: ["cabal", "build", "all"], needs: ["--only-dependencies"], ensures: ["--enable-tests"], flags: NO_FLAGS },
    build: { call: ["cabal", "build"], alsoCalled: [["cabal", "v2-build"], ["cabal", "new-build"]], except: ["--only-dependencies", "--dependencies-only", "--dry-run"], flags: NO_FLAGS },
    test: { call: ["cabal", "test"], alsoCalled: [["cabal", "v2-test"], ["cabal", "new-test"]], flags: NO_FLAGS, select: BY_FRAMEWORK },
  } },
  { id: "stack", name: "Stack", category: "package-manager", programs: ["stack"], jobs: {
    install: { call: ["stack", "build", "--test"], needs: ["--only-dependencies"], flags: NO_FLAGS },
    build: { call: ["stack", "build"], except: ["--only-dependencies", "--dependencies-only", "--test"], flags: NO_FLAGS, watch: { on: ["--file-watch"] } },
    test: { call: ["stack", "test"], alsoCalled: [["stack", "build", "--test"]], except: ["--no-run-tests", "--only-dependencies"], flags: NO_FLAGS, watch: { on: ["--file-watch"] }, select: BY_FRAMEWORK },
  } },
  { id: "tasty", name: "Tasty", category: "test-runner", packages: { haskell: ["tasty"] } },
  { id: "hspec", name: "Hspec", category: "test-runner", packages: { haskell: ["hspec"] } },
  { id: "hunit", name: "HUnit", category: "test-runner", packages: { haskell: ["HUnit"] } },
  { id: "hedgehog", name: "Hedgehog", category: "test-runner", packages: { haskell: ["hedgehog"] } },
  { id: "quickcheck", name: "QuickCheck", category: "test-runner", packages: { haskell: ["QuickCheck"] } },
  { id: "hlint", name: "HLint", category: "linter", isOnMachine: true, files: [".hlint.yaml"], programs: ["hlint", "haskell-actions/hlint-run"], jobs: {
    lint: { call: ["hlint"], operands: ["."], unless: ["--refactor"], select: SOURCES },
  } },
  { id: "fourmolu", name: "Fourmolu", category: "formatter", isOnMachine: true, files: ["fourmolu.yaml"], programs: ["fourmolu", "haskell-actions/run-fourmolu"], jobs: ormoluJobs("fourmolu", { operands: ["."] }) },
  // It takes no folder, so only a task that lists the files can run it.
  { id: "ormolu", name: "Ormolu", category: "formatter", files: [".ormolu"], programs: ["ormolu", "haskell-actions/run-ormolu"], jobs: ormoluJobs("ormolu", { unasked: "never" }) },
  { id: "stylish-haskell", name: "stylish-haskell", category: "formatter", files: [".stylish-haskell.yaml"], programs: ["stylish-haskell"], jobs: {
    format: { call: ["stylish-haskell"], needs: ["--inplace", "-i"], ensures: ["--recursive"], operands: ["."], flags: NO_FLAGS, select: SOURCES },
  } },
  { id: "servant", name: "Servant", category: "framework", shipped: { haskell: ["servant-server"] } },
  { id: "yesod", name: "Yesod", category: "framework", shipped: { haskell: ["yesod", "yesod-core"] } },
  { id: "scotty", name: "Scotty", category: "framework", shipped: { haskell: ["scotty"] } },
];
