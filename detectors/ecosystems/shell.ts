// Shell programs. They have no manifest, so their tests and the repository's tasks say what to run.
import type { Plan } from "../commands/plan.ts";
import type { Tool } from "../commands/tool.ts";
import type { Description, Workbench } from "../commands/workbench.ts";
import { command } from "../core/command.ts";
import { choose } from "../core/facts.ts";
import { unique } from "../core/lists.ts";
import { basename, child, dirname, isWithin, relative, segmentsOf } from "../core/paths.ts";
import { submodulePaths } from "../formats/gitmodules.ts";
import { toolShownBy } from "./describing.ts";
import type { Context, Ecosystem, Project } from "./ecosystem.ts";
import { UNIT_WITHOUT_MANIFEST } from "./none.ts";
import { atLine, NO_FLAGS } from "./row-parts.ts";

const SOURCES = { endings: [".sh", ".bash", ".bats"] };
/** bats itself and its helper libraries, which bring tests of their own. */
const BATS_LIBRARY = /^bats(?:-[a-z]+)?$/;
const MOST_NAMED_FOLDERS = 4;

// Any project's tasks may call these, so they count only in a shell project.
// deno-fmt-ignore
const TOOLS: readonly Tool[] = [
  { id: "bats", name: "bats", category: "test-runner", isOnlyAtHome: true, jobs: { test: {
    call: ["bats"], flags: { valued: ["--filter", "-f", "--filter-tags", "--jobs", "-j", "--formatter", "-F"], keep: ["--filter-tags"], special: ["--filter", "-f"] },
    select: { endings: [".bats"], takesFolders: true, name: (name, paths) => ["--filter", name, ...paths] },
  } } },
  { id: "shellspec", name: "ShellSpec", category: "test-runner", isOnlyAtHome: true, files: [".shellspec"], jobs: { test: {
    call: ["shellspec"], flags: NO_FLAGS,
    select: { endings: ["_spec.sh"], takesFolders: true, name: (name, paths) => ["--example", name, ...paths], line: atLine },
  } } },
  // It takes no folder, so only the project's own list of files can run it.
  { id: "shellcheck", name: "ShellCheck", category: "linter", isOnMachine: true, isOnlyAtHome: true, files: [".shellcheckrc"], programs: ["shellcheck", "ludeeus/action-shellcheck"], jobs: {
    lint: { call: ["shellcheck"], unasked: "never", flags: { valued: ["-s", "-e", "-S", "-f", "-P"], switches: ["-x", "-a"] }, select: SOURCES },
  } },
  { id: "shfmt", name: "shfmt", category: "formatter", isOnMachine: true, isOnlyAtHome: true, programs: ["shfmt"], jobs: {
    format: { call: ["shfmt"], needs: ["-w", "--write"], unless: ["-d", "--diff"], except: ["-f", "--find"], operands: ["."], flags: { valued: ["-i", "-ln"], switches: ["-w", "-d", "-l", "-s", "-ci", "-bn", "-sr", "--write", "--diff"] }, select: SOURCES },
    lint: { call: ["shfmt"], needs: ["-d", "--diff"], unless: ["-w", "--write"], except: ["-f", "--find"], operands: ["."], isMinor: true, flags: { valued: ["-i", "-ln"], switches: ["-w", "-d", "-l", "-s", "-ci", "-bn", "-sr", "--write", "--diff"] }, select: SOURCES },
  } },
];

/** bats looks only directly in the folders that it is given, unless it is told to go further. */
function wholeSuite(files: readonly string[]): Pick<Plan, "flags" | "operands"> {
  const folders = unique(files.map(dirname));
  return folders.length <= MOST_NAMED_FOLDERS
    ? { flags: [], operands: folders }
    : { flags: [["--recursive"]], operands: unique(folders.map((folder) => segmentsOf(folder)[0] ?? ".")) };
}

function describe(context: Context, { path, sources }: Project): Description {
  const { repo } = context;
  const tests = sources.testFiles.filter((file) =>
    file.endsWith(".bats") && !segmentsOf(dirname(file)).slice(1).some((name) => BATS_LIBRARY.test(name))
  );
  const libraries = submodulePaths(repo).filter((folder) => BATS_LIBRARY.test(basename(folder)));
  const ownCopy = libraries.find((folder) => /^bats(?:-core)?$/.test(basename(folder)));
  // Shell programs that are published or tested through npm have a package.json, and no JavaScript.
  const npmPackage = context.projects.find((other) => other.path === path && other.ecosystem === "node");
  const host = (): Workbench | null => npmPackage ? context.workbenchOf(npmPackage) : null;

  function bats({ cwd }: Plan): string[] {
    if (ownCopy) return [relative(cwd, child(ownCopy, "bin/bats"))];
    if (repo.has("bin/bats")) return [relative(cwd, "bin/bats")];
    const isInstalled = npmPackage?.unit.dependencies.some(({ name }) => name === "bats");
    return [isInstalled ? relative(cwd, child(path, "node_modules/.bin/bats")) : "bats"];
  }

  function refine(plan: Plan): Plan | null {
    if (plan.tool.id !== "bats") return plan;
    if (tests.length === 0) return null;
    if (plan.selection?.files.length) return { ...plan, head: bats(plan) };
    const { flags, operands } = wholeSuite(tests);
    return { ...plan, head: bats(plan), flags: [...plan.flags, ...flags], operands: [...plan.operands, ...operands] };
  }

  return {
    get manager() {
      return host()?.manager ?? null;
    },
    borrowsTools: true,
    host,
    tools: (found) => [...toolShownBy(TOOLS, "bats", tests[0]), ...found],
    refine,
    setup: () =>
      libraries.some((folder) => isWithin(path, folder))
        ? choose(command(path, ["git", "submodule", "update", "--init"]), "a fresh clone lacks bats's submodules", {
          file: ".gitmodules",
        })
        : null,
  };
}

export const shell: Ecosystem = {
  id: "shell",
  page: "others",
  languages: ["shell"],
  manifests: /(?!)/,
  tools: TOOLS,
  read: () => [],
  withoutManifest: () => ({ ...UNIT_WITHOUT_MANIFEST, describe }),
};
