import type { Job, Tool } from "../../commands/tool.ts";
import { NO_FLAGS } from "../row-parts.ts";

/** Most tools are libraries with no program of their own. A row's `call` is then a name for all the ways to start one. */
export interface ClojureTool extends Tool {
  /** The namespaces that start it. The first has its `-main`. */
  readonly mains?: readonly string[];
  /** The task that its Leiningen plugin adds. */
  readonly leinTask?: string;
}

const SOURCES = { endings: [".clj", ".cljc", ".cljs", ".edn"], takesFolders: true };
const NAMESPACES = { endings: [".clj", ".cljc"], takes: "<namespace>" };
const BY_NAME = { ...NAMESPACES, name: () => [] };

function formatterJobs(program: string): Record<"format" | "lint", Job> {
  return {
    format: { call: [program, "fix"], select: SOURCES },
    lint: { call: [program, "check"], select: SOURCES, isMinor: true },
  };
}

// deno-fmt-ignore
export const TOOLS: readonly ClojureTool[] = [
  { id: "lein", name: "Leiningen", category: "package-manager", programs: ["lein"], jobs: {
    install: { call: ["lein", "deps"], flags: NO_FLAGS },
    build: { call: ["lein", "jar"], alsoCalled: [["lein", "uberjar"], ["lein", "compile"]], flags: NO_FLAGS },
  } },
  { id: "clojure-cli", name: "Clojure CLI", category: "package-manager", programs: ["clojure", "clj"], jobs: {
    install: { call: ["clojure", "-P"], flags: NO_FLAGS },
    build: { call: ["clojure", "-T:build"], goal: /^(?:jar|uber|uberjar)$/, flags: NO_FLAGS },
  } },

  { id: "polylith", name: "Polylith", category: "build-tool", fronts: "clojure-test", packages: { jvm: ["polylith:clj-poly", "polyfy:polylith"] }, mains: ["polylith.clj.core.poly-cli.core"], jobs: {
    // Without `:all`, only what changed since the last stable tag is tested.
    test: { call: ["poly", "test"], operands: [":all"], flags: NO_FLAGS },
  } },
  { id: "kaocha", name: "Kaocha", category: "test-runner", packages: { jvm: ["lambdaisland:kaocha"] }, mains: ["kaocha.runner"], jobs: {
    test: { call: ["kaocha"], flags: { keep: [], special: ["--focus*", "--config-file"] }, watch: { on: ["--watch"], stop: ["--no-watch"] }, select: BY_NAME },
  } },
  { id: "cognitect-test-runner", name: "Cognitect's test runner", category: "build-tool", fronts: "clojure-test", packages: { jvm: ["io.github.cognitect-labs:test-runner", "com.cognitect:test-runner", "cognitect:test-runner", "cognitect-labs:test-runner"] }, mains: ["cognitect.test-runner", "cognitect.test-runner.api"], jobs: {
    test: { call: ["cognitect-test-runner"], flags: NO_FLAGS, select: BY_NAME },
  } },
  { id: "lazytest", name: "Lazytest", category: "test-runner", packages: { jvm: ["io.github.noahtheduke:lazytest"] }, mains: ["lazytest.main"], jobs: {
    test: { call: ["lazytest"], flags: NO_FLAGS, watch: { on: ["--watch"] }, select: BY_NAME },
  } },
  { id: "midje", name: "Midje", category: "test-runner", packages: { jvm: ["midje:midje", "lein-midje:lein-midje"] }, leinTask: "midje", jobs: {
    test: { call: ["midje"], flags: NO_FLAGS, watch: { on: [":autotest"] }, select: NAMESPACES },
  } },
  { id: "speclj", name: "Speclj", category: "test-runner", packages: { jvm: ["speclj:speclj"] }, mains: ["speclj.main"], leinTask: "spec", jobs: {
    test: { call: ["speclj"], flags: NO_FLAGS, watch: { on: ["-a", "--autotest"] } },
  } },
  { id: "clojure-test", name: "clojure.test", category: "test-runner", isBuiltIn: true, jobs: {
    test: { call: ["lein", "test"], alsoCalled: [["lein", "eftest"], ["lein", "cloverage"], ["clojure.test"]], flags: NO_FLAGS, select: BY_NAME },
  } },

  { id: "clj-kondo", name: "clj-kondo", category: "linter", isOnMachine: true, programs: ["clj-kondo"], packages: { jvm: ["clj-kondo:clj-kondo", "com.github.clj-kondo:lein-clj-kondo"] }, mains: ["clj-kondo.main"], leinTask: "clj-kondo", jobs: {
    lint: { call: ["clj-kondo"], except: ["--dependencies", "--copy-configs"], flags: { listValued: ["--lint"], suiteOnly: ["--lint"] }, select: { ...SOURCES, files: (paths) => ["--lint", ...paths] } },
  } },
  { id: "eastwood", name: "Eastwood", category: "linter", packages: { jvm: ["jonase:eastwood"] }, mains: ["eastwood.lint"], leinTask: "eastwood", jobs: {
    lint: { call: ["eastwood"], flags: NO_FLAGS },
  } },
  { id: "splint", name: "Splint", category: "linter", packages: { jvm: ["io.github.noahtheduke:splint"] }, mains: ["noahtheduke.splint"], jobs: {
    lint: { call: ["splint"], unless: ["--autocorrect"], flags: NO_FLAGS },
  } },
  { id: "cljfmt", name: "cljfmt", category: "formatter", isOnMachine: true, programs: ["cljfmt"], files: [".cljfmt.edn", "cljfmt.edn", ".cljfmt.clj"], packages: { jvm: ["dev.weavejester:cljfmt", "dev.weavejester:lein-cljfmt", "io.github.weavejester:cljfmt", "cljfmt:cljfmt", "lein-cljfmt:lein-cljfmt"] }, mains: ["cljfmt.main", "cljfmt.tool"], leinTask: "cljfmt", jobs: formatterJobs("cljfmt") },
  { id: "cljstyle", name: "cljstyle", category: "formatter", isOnMachine: true, programs: ["cljstyle"], files: [".cljstyle"], packages: { jvm: ["mvxcvi:cljstyle"] }, mains: ["cljstyle.main"], jobs: formatterJobs("cljstyle") },

  { id: "ring", name: "Ring", category: "framework", shipped: { jvm: ["ring:ring", "ring:ring-core", "ring:ring-jetty-adapter"] } },
  { id: "compojure", name: "Compojure", category: "framework", shipped: { jvm: ["compojure:compojure"] } },
  { id: "reitit", name: "Reitit", category: "framework", shipped: { jvm: ["metosin:reitit*"] } },
  { id: "pedestal", name: "Pedestal", category: "framework", shipped: { jvm: ["io.pedestal:*"] } },
  { id: "reagent", name: "Reagent", category: "framework", shipped: { jvm: ["reagent:reagent", "re-frame:re-frame"] } },
];
