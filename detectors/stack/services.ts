// How a repository starts the services that its tests need, and the file of variables that it expects.
import { containerStart } from "../commands/containers.ts";
import { tasksNamed } from "../commands/own-calls.ts";
import { type Command, command } from "../core/command.ts";
import { type Fact, fact } from "../core/facts.ts";
import { firstOf, unique, words } from "../core/lists.ts";
import { child } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import type { Call, SeenCall } from "../core/usage.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { type ComposeForm, findComposeFile } from "../facts/compose.ts";
import { hasFlag } from "../formats/flags.ts";
import { asStep } from "../tasks/calls.ts";
import { isIdle } from "../tasks/effects.ts";

// deno-fmt-ignore
const STARTING_TASKS = [
  "services", "services-up", "services-start", "start-services", "start-dependencies", "dev-services", "infra", "infra-up", "infra-dev-up",
  "db-up", "db-start", "start-db", "docker-up", "docker-start", "compose-up", "deps-up", "up",
];
const EXAMPLE_ENDINGS = [".example", ".sample", ".template", ".dist"];
const ENV_FILES = [".env.test", ".env.testing", ".env", ".env.local"];

function composeArgs({ program, args }: Call): readonly string[] | null {
  return program === "docker-compose" ? args : program === "docker" && args[0] === "compose" ? args.slice(1) : null;
}

/** A call of `compose up` in the form that works on this machine; null for any other call, or with no Compose. */
export function composeUp(call: Call, form: ComposeForm | null): Command | null {
  const [step, args] = [asStep(call), composeArgs(call)];
  if (!step || !args?.includes("up") || form === "") return null;
  return [form ? { ...step, argv: [...words(form), ...args] } : step];
}

/** Without one of these flags it stays in the foreground. */
function startsAndReturns(call: Call): boolean {
  return composeArgs(call)?.includes("up") === true && hasFlag(call.args, "-d", "--detach", "--wait");
}

function ownTask(context: Context, project: Project): Fact<Command> | null {
  const benches = unique([project.path, "."]).flatMap((folder) => context.workbenchesIn(folder));
  return firstOf(benches.flatMap((bench) => tasksNamed(bench, STARTING_TASKS)), ({ book, name }) => {
    const working = context.usage.followTask(book, name).filter((leaf) => !isIdle(leaf));
    const task = book.task(name);
    const steps = working.length > 0 && working.every(startsAndReturns) && !task?.obstacle && book.start(name, []);
    return steps && task ? fact(steps, task.evidence) : null;
  });
}

/** A Compose file that builds nothing holds only the services that the product needs. */
function wholeComposeFile(repo: Repo, form: ComposeForm | null): Fact<Command> | null {
  // Compose finds no other name by itself.
  const file = repo.find(".", ["compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml"]);
  const text = (file && repo.text(file)) || "";
  const isServices =
    /^ +image: *["']?[\w./-]*(?:postgres|postgis|mysql|mariadb|redis|valkey|mongo|rabbitmq|kafka|elastic|clickhouse|minio)/m
      .test(text) &&
    !/^ +build:/m.test(text);
  return file && isServices ? fact(command(".", [...words(form || "docker compose"), "up", "-d"]), { file }) : null;
}

export function startCommand(context: Context, project: Project, form: ComposeForm | null): Fact<Command> | null {
  if (form === "") return null;
  const shown = (calls: readonly SeenCall[]): Fact<Command> | null =>
    firstOf(calls.filter(startsAndReturns), (call) => {
      const steps = composeUp(call, form);
      return steps && fact(steps, call.evidence);
    });
  const { usage, repo } = context;
  // A README shows how users run the product, which is no service of the tests.
  const guided = usage.docCalls().filter(({ audience }) => audience !== "anyone");
  const bench = context.workbenchOf(project);
  return (bench && containerStart(bench)) ?? ownTask(context, project) ??
    (findComposeFile(repo) ? shown(guided) : null) ?? wholeComposeFile(repo, form);
}

/** An example whose real twin git ignores, so that a fresh clone lacks it. */
export function exampleEnvFile(repo: Repo, project: Project): string | null {
  const twins = unique([project.path, "."]).flatMap((folder) => ENV_FILES.map((name) => child(folder, name)));
  return firstOf(twins, (twin) => {
    const example = EXAMPLE_ENDINGS.map((ending) => twin + ending).find((file) => repo.has(file));
    return example && !repo.has(twin) ? example : null;
  });
}
