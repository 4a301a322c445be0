// CMake's variables, as far as reading can know them.
import { type Argument, UNKNOWN } from "../../../formats/cmake.ts";

/** A contributor's laptop: some Unix, building for itself. Whatever else CMake or a probe sets is unknown. */
const MACHINE = new Map([["UNIX", "1"], ["CMAKE_HOST_UNIX", "1"], ["CMAKE_CROSSCOMPILING", ""]]);
const SET_ELSEWHERE = /^(?:CMAKE_|HAVE_|HAS_|APPLE$|LINUX$)|_(?:FOUND|EXECUTABLE|VERSION\w*|DIRS?|LIBRARIES)$/;
const LONGEST_VALUE = 20_000;
const MOST_NESTED_REFERENCES = 3;

/** The variables that outlive every scope, and that `-D` sets. */
export class Cache {
  readonly values: Map<string, string>;
  /** The options with their help, and the variables that conditions ask about and nothing sets. */
  readonly switches = new Map<string, string>();

  constructor(settings: ReadonlyMap<string, string>) {
    this.values = new Map(settings);
  }

  declare(name: string, value: string, help = ""): void {
    this.switches.set(name, help);
    if (!this.values.has(name)) this.values.set(name, value);
  }
}

/** The variables of one folder or one call of a function. */
export class Scope {
  readonly #own = new Map<string, string | undefined>();

  constructor(readonly cache: Cache, readonly parent: Scope | null = null) {}

  set(name: string, value: string | undefined): void {
    this.#own.set(name, value && value.length > LONGEST_VALUE ? UNKNOWN : value);
  }

  /** What the project's files or the command line gave it. */
  given(name: string): string | undefined {
    if (this.#own.has(name)) return this.#own.get(name) ?? this.cache.values.get(name);
    return this.parent ? this.parent.given(name) : this.cache.values.get(name);
  }

  get(name: string): string | undefined {
    return this.given(name) ?? MACHINE.get(name) ?? (SET_ELSEWHERE.test(name) ? UNKNOWN : undefined);
  }

  /** Replaces references, innermost first, and splits the lists that are not quoted. */
  expand(args: readonly Argument[]): Argument[] {
    return args.flatMap(({ text, isQuoted }): Argument[] => {
      for (let round = 0; round < MOST_NESTED_REFERENCES && text.includes("$"); round++) {
        let room = LONGEST_VALUE;
        text = text.replace(/\$(ENV)?\{([^${}]{0,200})\}/g, (_, isOutside: string | undefined, name: string) => {
          const value = name.includes(UNKNOWN) ? UNKNOWN : isOutside ? "" : this.get(name) ?? "";
          return (room -= value.length) < 0 ? UNKNOWN : value;
        });
      }
      return isQuoted ? [{ text, isQuoted }] : text.split(";").filter(Boolean).map((text) => ({ text, isQuoted }));
    });
  }
}
