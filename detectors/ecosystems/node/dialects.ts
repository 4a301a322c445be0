// How each package manager is called. Yarn 1 and Yarn Berry share an id and little else.

export type ManagerId = "npm" | "yarn" | "pnpm" | "bun" | "deno" | "rush";

export interface Dialect {
  readonly id: ManagerId;
  readonly run: readonly string[];
  /** The short form for the script called `test`. Bun and Deno have a runner of their own under that name. */
  readonly test?: readonly string[];
  /** What goes between a script and its arguments. pnpm and Berry would pass a `--` on to the script. */
  readonly separator: readonly string[];
  /** Runs an installed binary and never downloads one. */
  readonly exec: readonly string[];
  /** The same, for a binary that a script of the same name would shadow. */
  readonly execUnshadowed?: readonly string[];
  /** The same, for a binary that only the workspace root depends on. */
  readonly execFromRoot?: readonly string[];
  /** Starts Node so that it can resolve the project's dependencies. */
  readonly node?: readonly string[];
  /** Runs a script in every member that has it. */
  readonly recursive?: (script: string) => string[];
  /** Its shell expands `[id]` in an argument again, even when it was quoted. */
  readonly globsAgain?: boolean;
  /** Its install does not run the `prepare` script. */
  readonly skipsPrepare?: boolean;
}

const NPX = ["npx", "--no", "--"];

export const DIALECTS = {
  npm: {
    id: "npm",
    run: ["npm", "run"],
    test: ["npm", "test"],
    separator: ["--"],
    exec: NPX,
    recursive: (script) => ["npm", "run", script, "--workspaces", "--if-present"],
    globsAgain: true,
  },
  pnpm: {
    id: "pnpm",
    run: ["pnpm", "run"],
    test: ["pnpm", "test"],
    separator: [],
    exec: ["pnpm", "exec"],
    recursive: (script) => ["pnpm", "-r", "run", script],
  },
  yarn: {
    id: "yarn",
    run: ["yarn", "run"],
    test: ["yarn", "test"],
    separator: [],
    exec: ["yarn", "run"],
    execUnshadowed: NPX,
    globsAgain: true,
  },
  berry: {
    id: "yarn",
    run: ["yarn", "run"],
    test: ["yarn", "test"],
    separator: [],
    exec: ["yarn", "run"],
    execUnshadowed: ["yarn", "exec"],
    execFromRoot: ["yarn", "run", "-T", "-B"],
    node: ["yarn", "node"],
    skipsPrepare: true,
  },
  bun: {
    id: "bun",
    run: ["bun", "run"],
    separator: [],
    exec: ["bun", "run"],
    execUnshadowed: ["bun", "x", "--no-install"],
    recursive: (script) => ["bun", "run", "--filter", "*", script],
  },
  deno: {
    id: "deno",
    run: ["deno", "task"],
    separator: [],
    // `deno x` would download a missing binary without asking.
    exec: ["deno", "task", "--eval"],
    skipsPrepare: true,
    recursive: (script) => ["deno", "task", "--recursive", script],
  },
  rush: { id: "rush", run: ["rushx"], separator: [], exec: NPX, globsAgain: true },
} as const satisfies Record<string, Dialect>;

/** In the order that settles rivals when nothing else does. */
export const LOCKFILES: readonly (readonly [file: string, manager: ManagerId])[] = [
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
  ["package-lock.json", "npm"],
  ["npm-shrinkwrap.json", "npm"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
  ["deno.lock", "deno"],
];

export function isManagerId(word: string | null | undefined): word is ManagerId {
  return LOCKFILES.some(([, manager]) => manager === word);
}
