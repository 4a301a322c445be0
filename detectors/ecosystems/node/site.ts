// A package with its manager: everything needed to spell a command for it.
import { type Command, command } from "../../core/command.ts";
import type { Repo } from "../../core/repo.ts";
import type { Project } from "../ecosystem.ts";
import type { Dialect } from "./dialects.ts";
import { ownDependency, type Package } from "./package.ts";
import { type Leaf, type Tracer, traceScript } from "./trace.ts";
import type { YamlReader } from "./workspaces.ts";

/** The package behind a binary, where their names differ. */
const PACKAGE_OF_BINARY = new Map([
  ["tsc", "typescript"],
  ["ng", "@angular/cli"],
  ["biome", "@biomejs/biome"],
  ["playwright", "@playwright/test"],
  ["craco", "@craco/craco"],
  ["wdio", "@wdio/cli"],
  ["cucumber-js", "@cucumber/cucumber"],
  ["vue-cli-service", "@vue/cli-service"],
]);

export class Site {
  readonly repo: Repo;
  readonly #traces = new Map<string, Leaf[]>();

  constructor(
    readonly tracer: Tracer,
    readonly pkg: Package,
    readonly project: Project,
    readonly dialect: Dialect,
    readonly readYaml: YamlReader,
  ) {
    this.repo = tracer.context.repo;
  }

  /** The programs behind one of its scripts. */
  leavesOf(script: string): Leaf[] {
    if (!this.#traces.has(script)) this.#traces.set(script, traceScript(this.tracer, this.pkg, script));
    return this.#traces.get(script) as Leaf[];
  }

  runScript(name: string, args: readonly string[] = [], env: Readonly<Record<string, string>> = {}): Command {
    const { run, test, separator } = this.dialect;
    const head = name === "test" && test ? test : [...run, name];
    return command(this.pkg.path, [...head, ...(args.length > 0 ? [...separator, ...args] : [])], env);
  }

  /** The words that start a program the way a script of `pkg` would find it. */
  start(program: string, pkg: Package = this.pkg): string[] {
    const { exec, execUnshadowed, execFromRoot, node } = this.dialect;
    if (program === "node") return [...node ?? [program]];
    if (program === "bun" || program === "deno") return [program];
    const provider = PACKAGE_OF_BINARY.get(program) ?? program;
    const isRootOnly = pkg.root && !ownDependency(pkg, provider) && ownDependency(pkg.root, provider);
    return [...(isRootOnly && execFromRoot) || (pkg.scripts.has(program) && execUnshadowed) || exec, program];
  }

  runBinary([program, ...args]: readonly string[], env: Readonly<Record<string, string>> = {}): Command {
    return command(this.pkg.path, [...this.start(program), ...args], env);
  }
}
