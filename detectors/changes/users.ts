// Follows references backwards, from a changed file to the files that use it.
import type { SearchedCodebase } from "./codebase.ts";
import { dialectOf } from "./dialects/all.ts";
import type { Binding, Import } from "./dialects/dialect.ts";
import type { SourceFile } from "./source-file.ts";
import { isNamedAsTest } from "./test-files.ts";
import { hashOf } from "./word-counts.ts";

/** A chain says little past this many links, and few files are needed to cover the rest. */
const LONGEST_CHAIN = 6;
const MOST_FOLLOWED = 80;

export interface Use {
  /** 1 for a file that uses the changed one itself, or through barrel files. */
  readonly distance: number;
  /** How the last link is made. */
  readonly via: "import" | "barrel" | "namespace";
}

/** A file that the change reaches: all of it, or only some names that it passes on. */
interface Reached {
  readonly file: SourceFile;
  readonly distance: number;
  readonly names: readonly string[] | null;
}

function takenBy(user: SourceFile, { bindings, passesOn }: Import, names: Reached["names"]): readonly Binding[] {
  if (!names) return bindings;
  return bindings.filter(({ name }) =>
    name === "*" ? passesOn || names.some((offered) => user.mentions(offered)) : names.includes(name)
  );
}

export function usersOf(
  codebase: SearchedCodebase,
  changed: SourceFile,
  files: readonly SourceFile[],
): Map<SourceFile, Use> {
  const importers = new Map<string, { user: SourceFile; taken: Import }[]>();
  for (const user of files) {
    for (const taken of codebase.importsIn(user)) {
      const known = importers.get(taken.file) ?? [];
      importers.set(taken.file, known);
      // Nobody imports a test for what it imports.
      known.push({ user, taken: taken.passesOn && isNamedAsTest(user.path) ? { ...taken, passesOn: false } : taken });
    }
  }
  const uses = new Map<SourceFile, Use>();
  const passedOn = new Set<string>();
  let ring: Reached[] = [{ file: changed, distance: 0, names: null }];
  let followed = 0;
  for (let distance = 1; distance <= LONGEST_CHAIN; distance++) {
    const next: Reached[] = [];
    const use = (user: SourceFile, via: Use["via"]): void => {
      if (uses.has(user)) return;
      uses.set(user, { distance, via });
      next.push({ file: user, distance, names: null });
    };
    // Barrel files join the ring while it is gone through.
    for (const { file, names } of ring) {
      if (!names && ++followed > MOST_FOLLOWED) continue;
      const offered = names ?? codebase.declaredIn(file);
      for (const { user, taken } of importers.get(file.path) ?? []) {
        const bindings = takenBy(user, taken, names);
        if (names && bindings.length === 0) continue;
        if (!taken.passesOn) {
          use(user, names ? "barrel" : "import");
          continue;
        }
        const fresh = bindings.flatMap(({ as }) => as === "*" ? offered : [as]).filter((name) =>
          !passedOn.has(`${user.path}\0${name}`)
        );
        for (const name of fresh) passedOn.add(`${user.path}\0${name}`);
        if (fresh.length > 0) ring.push({ file: user, distance, names: fresh });
      }
      const isInScope = names ? null : dialectOf(file.path).scopeOf?.(file, codebase);
      if (!isInScope) continue;
      const hashes = offered.map(hashOf);
      for (const user of files) {
        if (user === file || uses.has(user)) continue;
        if (hashes.some((hash) => user.words.of(hash) > 0) && isInScope(user)) use(user, "namespace");
      }
    }
    ring = next;
  }
  return uses;
}
