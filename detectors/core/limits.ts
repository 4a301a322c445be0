const MIB = 1024 * 1024;

/** Bounds on the work a repository can cause. docs/limits.md states each one. */
export const LIMITS = {
  fileBytes: 4 * MIB,
  lockfileBytes: 128 * MIB,
  gitIndexBytes: 128 * MIB,
  entries: 500_000,
  folderDepth: 64,
  foldersAbove: 8,
  nesting: 100,
  includeChain: 16,
  scriptChain: 16,
  scriptCommands: 5_000,
  sessions: 200,
  likelyTasks: 200,
  likelyCommands: 20_000,
  patternRules: 300,
  includedTaskfiles: 200,
  buildStatements: 100_000,
  guardedLine: 20_000,
  yamlAliases: 2_000,
  ignoreRules: 5_000,
  searchedChanges: 40,
  testsInACommand: 60,
  commandLength: 6_000,
  projectsInAPlan: 12,
  ignoreTries: 200,
} as const;

/** Throws if a file is too large to read. */
export function requireSizeWithin(size: number, maxBytes: number): void {
  if (size > maxBytes) throw new Error(`larger than the limit of ${maxBytes / MIB} MiB`);
}
