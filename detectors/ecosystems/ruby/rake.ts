// Rake's tasks as a task book.
import { command } from "../../core/command.ts";
import type { Evidence } from "../../core/facts.ts";
import { groupBy, unique } from "../../core/lists.ts";
import { once } from "../../core/memo.ts";
import { plainBook, type Task, type TaskBook, type TaskStep } from "../../tasks/book.ts";
import { callsIn } from "../../tasks/calls.ts";
import type { Context } from "../ecosystem.ts";
import { type Bundle, gemIn, inBundle, isRailsApp } from "./bundle.ts";
import { type Action, type Definition, readDefinitions } from "./rakefile.ts";

const RAKEFILES = ["Rakefile", "rakefile", "Rakefile.rb"];
/** Rails has these itself. An application's own definitions only add to them. */
const OF_RAILS = /^(?:test(?::(?:all|system|db|prepare))?|server)$/;

/** `bundle exec rake` fails unless the bundle has Rake. With no lockfile, CI may show that another gem brings it. */
function hasRake({ repo, usage }: Context, bundle: Bundle): boolean {
  return !(bundle.parent ?? bundle).gemfile ||
    ["rake", "rake-*", "rails", "railties"].some((gem) => gemIn(repo, bundle, gem)) ||
    usage.ciCalls().some(({ program, cwd }) => program === "rake" && cwd === bundle.folder);
}

/** The tasks that Rails and its plugins define. */
function builtIn({ repo }: Context, bundle: Bundle, evidence: Evidence): Definition[] {
  const define = (name: string, line: string): Definition => (
    { name, scope: [], evidence, isBare: true, actions: () => [{ line, cwd: bundle.folder, evidence }] }
  );
  return isRailsApp(repo, bundle) && gemIn(repo, bundle, "rspec-rails") ? [define("spec", "rspec")] : [];
}

function toTask(book: TaskBook, definitions: readonly Definition[]): Task {
  const [{ evidence }] = definitions;
  // A task that calls its own name is not followed further, so that call stands for code that nobody can see into.
  const unknown = (name: string): TaskStep[] =>
    /^[\w:.-]+$/.test(name) ? callsIn(`rake ${name}`, book.folder, () => evidence) : [];
  function stepsOf({ name, scope }: Definition, action: Action): TaskStep[] {
    if (action === "code") return unknown(name);
    if ("line" in action) return callsIn(action.line, action.cwd, () => action.evidence);
    const nearestFirst = scope.map((_, index) => [...scope.slice(0, scope.length - index), action.task].join(":"));
    const found = [...nearestFirst, action.task].find((other) => other !== name && book.task(other));
    return found ? [{ book, name: found }] : unknown(action.task);
  }
  return {
    evidence,
    steps: () => definitions.flatMap((each) => unique(each.actions()).flatMap((action) => stepsOf(each, action))),
  };
}

export function rakeBooks(context: Context, bundle: Bundle): TaskBook[] {
  const { repo } = context;
  const { folder } = bundle;
  const file = repo.find(folder, RAKEFILES);
  if (!file) return [];
  const isRails = isRailsApp(repo, bundle);
  const definitions = once(() =>
    groupBy(
      [...readDefinitions(repo, file, folder), ...builtIn(context, bundle, { file })]
        .filter(({ name }) => !isRails || !OF_RAILS.test(name)),
      ({ name }) => name,
    )
  );
  const book = plainBook({
    runner: "Rake",
    folder,
    calledAs: isRails ? [["rake"], ["rails"]] : [["rake"]],
    valued: ["-f", "--rakefile", "-I", "-r", "-j"],
    takesSeveral: true,
    defaultTask: () => "default",
    read: (self) => new Map([...definitions()].map(([name, all]) => [name, toTask(self, all)])),
    start(name, args) {
      // The tool that a bare task starts does the same by itself, and sooner.
      const isWorthStarting = !definitions().get(name)?.every(({ isBare }) => isBare);
      const argv = inBundle(bundle, name === "default" ? ["rake"] : ["rake", name]);
      return isWorthStarting && args.length === 0 && hasRake(context, bundle) ? command(folder, argv) : null;
    },
  });
  return [book];
}
