// A repository's own shell scripts, as tasks: `script/test`, `bin/lint`, `scripts/run-tests.sh`.
import { command } from "../../core/command.ts";
import { once } from "../../core/memo.ts";
import { child, join, relative } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Task, TaskBook } from "../book.ts";
import { NEEDS_ARGUMENT } from "../recipe.ts";
import { callsOfScript, isShellScript, scriptStartedBy } from "../shell-scripts.ts";
import { SCRIPT_FOLDERS, TEST_FOLDERS } from "./registry.ts";

/** Other files in these folders, which may be large programs, are never opened. */
const ABOUT_A_JOB = /test|spec|lint|check|format|fmt|build|gen|verify|presubmit|^(?:ci|dev|serve|server|e2e)\b/i;
const SUITE_RUNNER = /^run(?:[-_]?all)?(?:[-_]?tests?)?(?:\.(?:ba)?sh)?$/;
const DEMANDS_ARGUMENT =
  /\$\{1:?\?|\b(?:exec|run --) "\$\{?@|^if \[\[? (?:"?\$#"? +(?:-lt|-ne|-eq 0|==? 0)|-z "\$\{?1\b)[^]{0,300}?(?:\bexit [1-9]|^\s*usage$)/m;

function readScripts(repo: Repo, folder: string): Map<string, string> {
  const scripts = new Map<string, string>();
  for (const home of SCRIPT_FOLDERS.map((path) => join(folder, path))) {
    for (const fileName of repo.namesIn(home)) {
      const name = /^(?:run[-_]?(?=tests?|lint|unit|checks?))?([\w-]+)(?:\.(?:ba)?sh)?$/.exec(fileName)?.[1];
      const file = child(home, fileName);
      if (name && ABOUT_A_JOB.test(name) && !scripts.has(name) && isShellScript(repo, file)) scripts.set(name, file);
    }
  }
  const runner = TEST_FOLDERS.map((path) => join(folder, path))
    .flatMap((home) => repo.namesIn(home).filter((name) => SUITE_RUNNER.test(name)).map((name) => child(home, name)))
    .find((file) => isShellScript(repo, file));
  if (runner && !scripts.has("tests")) scripts.set("tests", runner);
  return scripts;
}

export function readBook(repo: Repo, folder: string): TaskBook {
  const scripts = once(() => readScripts(repo, folder));
  const toTask = (file: string): Task => ({
    evidence: { file },
    get obstacle(): string | null {
      return DEMANDS_ARGUMENT.test(repo.text(file) ?? "") ? NEEDS_ARGUMENT : null;
    },
    steps: () => callsOfScript(repo, file, folder, []),
    stepsWith: ({ args = [] }) => callsOfScript(repo, file, folder, args),
  });
  const tasks = once(() => new Map([...scripts()].map(([name, file]) => [name, toTask(file)])));
  const book: TaskBook = {
    runner: "shell script",
    folder,
    needsBackingOf: ["guide", "ci"],
    names: () => scripts().keys(),
    task: (name) => tasks().get(name) ?? null,
    start(name, args) {
      const file = scripts().get(name) as string;
      const path = relative(folder, file);
      return command(folder, [...repo.info(file)?.executable ? [`./${path}`] : ["bash", path], ...args]);
    },
    stepsBehind(call) {
      const started = call.cwd === folder ? scriptStartedBy(repo, call) : null;
      const [name] = started ? [...scripts()].find(([, file]) => file === started.file) ?? [] : [];
      return started && name ? [{ book, name, args: started.args, takesArgs: true }] : null;
    },
  };
  return book;
}
