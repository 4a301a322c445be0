// Every registered ecosystem meets the same situations, in the first project of fixtures/stacks that it builds.
// The tasks are just's, which no ecosystem owns; the project's own are set aside. books.test.ts covers those.
import { describe, expect, test } from "bun:test";
import { decide } from "../../detectors/commands/choose.ts";
import { ALL_KINDS, KINDS } from "../../detectors/commands/kinds.ts";
import { printCommand } from "../../detectors/core/command.ts";
import { basename, child } from "../../detectors/core/paths.ts";
import { ECOSYSTEMS } from "../../detectors/ecosystems/all.ts";
import { analyze } from "../../detectors/projects/analysis.ts";
import { FIXTURE_TREES } from "../support/fixture-trees.ts";
import { detectIn, inMemory } from "../support/trees.ts";

const TASK_KINDS = ALL_KINDS.filter((kind) => KINDS[kind].taskNames && !KINDS[kind].combines);
const SHOWS_COMMANDS = /^(?:\.github\/|.*\.md$)|(?:^|\/)(?:Makefile|[jJ]ustfile|Taskfile\.yml|mise\.toml)$/;

/** The answer for one kind, and all that lost, as typed in the project's folder. */
async function decisionsIn(files, id, folder) {
  const context = await (await analyze(inMemory(files))).context();
  const project = context.projects.find(({ ecosystem, path }) => ecosystem === id && path === folder);
  const bench = { ...context.workbenchOf(project), ownBooks: [] };
  return (kind) => {
    const { chosen, lost } = decide(bench, kind);
    return { command: chosen && printCommand(chosen.value, folder), lost, isDirect: chosen?.plan !== undefined };
  };
}

/** A project of the ecosystem, with the direct call for each job that its tools can do. */
async function sampleOf({ id, manifests }) {
  for (const [, tree] of FIXTURE_TREES) {
    const isKept = (path) => !SHOWS_COMMANDS.test(path) || manifests.test(basename(path));
    const files = Object.fromEntries(Object.entries(tree).filter(([path]) => isKept(path)));
    for (const { path } of (await analyze(inMemory(files))).projects.filter(({ ecosystem }) => ecosystem === id)) {
      const decisionFor = await decisionsIn(files, id, path);
      const calls = TASK_KINDS.map((kind) => [kind, decisionFor(kind)]).filter(([, { isDirect }]) => isDirect)
        .map(([kind, { command }]) => [kind, command]);
      if (calls.length > 0) return { files, folder: path, calls: Object.fromEntries(calls) };
    }
  }
  throw new Error(`fixtures/stacks has no project of ${id} whose tools can be called directly`);
}

for (const ecosystem of ECOSYSTEMS.filter(({ tools }) => tools.length > 0)) {
  describe(ecosystem.id, async () => {
    const { files, folder, calls } = await sampleOf(ecosystem);
    const withTasks = (tasks) => ({
      ...files,
      [child(folder, "justfile")]: Object.entries(tasks).map(([name, line]) => `${name}:\n  ${line}\n`).join(""),
    });
    const decideWith = async (kind, name, line) =>
      (await decisionsIn(withTasks({ [name]: line }), ecosystem.id, folder))(kind);

    for (const [kind, call] of Object.entries(calls)) {
      const { taskNames, staysRunning, onlyChecks } = KINDS[kind];
      const [usual] = taskNames;

      test(`${kind}: a task of each customary name is chosen`, async () => {
        for (const name of taskNames) expect((await decideWith(kind, name, call)).command, call).toBe(`just ${name}`);
      });

      const faults = [
        ["deploys", `kubectl apply -f app.yml && ${call}`, /deploys/],
        ["does nothing", "echo soon", /does nothing/],
        ...staysRunning ? [] : [["watches", `watchexec -- ${call}`, /watch/]],
        ...onlyChecks && calls.format ? [["rewrites", `${calls.format} && ${call}`, /rewrites/]] : [],
      ];
      test.each(faults)(`${kind}: a task that %s is refused, and the refusal is kept`, async (_, line, reason) => {
        const { command, lost } = await decideWith(kind, usual, line);
        // A formatter that can check is kept, as a check. A server may not start without what its task prepares.
        const rest = command?.replace(/^.* --?(?:check|test|set-exit-if-changed)\b.*? && /, "") ?? null;
        expect(staysRunning ? [call, null] : [call], line).toContain(rest);
        expect(lost.find(({ value }) => value.endsWith(`just ${usual}`))?.reason).toMatch(reason);
      });
    }

    test("a secret in a task of each kind is not printed", async () => {
      for (const ending of ["", " && kubectl apply -f app.yml", " --watch", " --db-password hunter2"]) {
        const tasks = Object.entries(calls).map((
          [kind, call],
        ) => [KINDS[kind].taskNames[0], `DB_PW=hunter2 ${call}${ending}`]);
        expect(JSON.stringify(await detectIn(withTasks(Object.fromEntries(tasks))))).not.toContain("hunter2");
      }
    });
  });
}
