// What Leiningen and the Clojure CLI have in common.
import { rowsForPackage } from "../../catalog/match.ts";
import type { Plan } from "../../commands/plan.ts";
import type { Description } from "../../commands/workbench.ts";
import { startsWithWords } from "../../core/lists.ts";
import type { Dependency } from "../../core/manifest.ts";
import type { Repo } from "../../core/repo.ts";
import type { Call } from "../../core/usage.ts";
import type { Form } from "../../formats/edn.ts";
import { citeOffset } from "../../formats/source-code.ts";
import type { TaskBook } from "../../tasks/book.ts";
import { type ClojureTool, TOOLS } from "./tools.ts";

/** A way to start a tool: the words to type, and the row's call that they stand for, with the arguments they imply. */
export interface Way {
  readonly argv: readonly string[];
  readonly call: readonly string[];
}

export interface ClojureBuild extends Pick<Description, "obstacleAmong"> {
  readonly manager: "lein" | "clojure-cli";
  readonly file: string;
  readonly name: string | null;
  readonly dependencies: readonly Dependency[];
  /** The folders that its own commands run in, as lein-sub's. */
  readonly members: readonly string[];
  readonly books: readonly TaskBook[];
  standsFor(call: Pick<Call, "program" | "args">): ReturnType<NonNullable<Description["standsFor"]>>;
  /** The manager's own job. */
  ownCall(kind: Plan["kind"]): readonly string[] | null;
  /** Best first. `shown` is the project's own call of the tool. Ways that start another tool do no harm. */
  waysTo(tool: ClojureTool, shown?: Call): readonly Way[];
}

/** `ring/ring-core` is Maven's `ring:ring-core`, and `hiccup` is `hiccup:hiccup`. */
export function toDependency(
  repo: Repo,
  file: string,
  { text, offset }: Form,
  more: Pick<Dependency, "range" | "scope" | "internal">,
): Dependency {
  const [group, artifact = group] = text.split("/");
  return { name: `${group}:${artifact}`, ...more, evidence: citeOffset(file, repo.text(file) ?? "", offset) };
}

export function holdsTool(dependencies: readonly Dependency[], tool: ClojureTool): boolean {
  return dependencies.some(({ name }) => rowsForPackage(TOOLS, "jvm", name).includes(tool));
}

export function programOf({ jobs = {} }: ClojureTool): string {
  return Object.values(jobs)[0].call[0];
}

/** The call that starting a namespace stands for; null for the project's own code. */
export function callOfMain(namespace: string | undefined, args: readonly string[]): string[] | null {
  const tool = TOOLS.find(({ mains }) => mains?.includes(namespace ?? ""));
  return tool ? [programOf(tool), ...args] : null;
}

/** The first way that does a plan's job once, with the job's sub-command added where the way leaves that open. */
export function wayFor(ways: readonly Way[], { job }: Pick<Plan, "job">): Way | null {
  const spoilers = [...job.watch?.on ?? [], ...job.unless ?? [], ...job.except ?? []];
  const way = ways.find(({ call }) =>
    [job.call, ...job.alsoCalled ?? []].some((words) => startsWithWords(call, words) || startsWithWords(words, call)) &&
    !call.some((word) => spoilers.includes(word))
  );
  const rest = way && startsWithWords(job.call, way.call) ? job.call.slice(way.call.length) : [];
  return way ? { argv: [...way.argv, ...rest], call: [...way.call, ...rest] } : null;
}
