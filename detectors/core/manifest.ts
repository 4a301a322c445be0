// What manifests declare, in the same shape for every ecosystem.
import type { Evidence } from "./facts.ts";

/** The id of a registered ecosystem: `node`, `jvm`, `cmake`. */
export type EcosystemId = string;

/** The id of a language or platform: `typescript`, `kotlin`, `react-native`. */
export type StackId = string;

/** A direct dependency as a manifest declares it. */
export interface Dependency {
  /** The registry's name: PEP 503 form for Python, `group:artifact` for the JVM, the id for a Gradle plugin. */
  readonly name: string;
  /** The range or pin, with variables, catalogs and central versions resolved; null when there is none. */
  readonly range: string | null;
  /** `optional` covers extras; `dev` covers tests, tools and build plugins. */
  readonly scope: "runtime" | "peer" | "optional" | "dev";
  /** Another project of this repository, or a local path. */
  readonly internal?: boolean;
  readonly evidence: Evidence;
}

/** A version requirement on a language runtime or platform. */
export interface RuntimeNeed {
  /** node, deno, bun, python, go, rust, ruby, php, java, kotlin, dotnet, elixir, dart or flutter. */
  readonly runtime: string;
  readonly range: string;
  /** The version as written, where the least that the manifest allows is also the one that its tool fetches. */
  readonly pin?: string;
  readonly evidence: Evidence;
}
