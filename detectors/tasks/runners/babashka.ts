// Babashka's tasks are Clojure code. What they hand to `shell` and `clojure` is read; any other work is unknown.
import { command, quote } from "../../core/command.ts";
import type { Evidence } from "../../core/facts.ts";
import { join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { entriesOf, type Form, formAt, readEdn, textsOf } from "../../formats/edn.ts";
import { citeOffset } from "../../formats/source-code.ts";
import { plainBook, type Task, TASK_ARGS, type TaskBook, type TaskStep, withArgsMarked } from "../book.ts";
import { callsIn } from "../calls.ts";

const STARTS_PROGRAM = /^(?:[\w.-]+\/)?(shell|clojure)$/;
/** Forms that only steer or print, and whose inner forms are looked at in their place. */
const STEERING =
  /^(?:do|let|when|when-not|when-let|if|if-not|doseq|try|finally|binding|time|println|prn|System\/exit)$/;

function shellWord({ type, text }: Form, index: number): string {
  if (text === "*command-line-args*") return TASK_ARGS;
  if (type !== "string") return '"$UNKNOWN"';
  // Only the first string is split into words.
  return index === 0 ? text : quote(text);
}

function stepsIn(book: TaskBook, form: Form, evidence: Evidence): TaskStep[] {
  const ownCode = (): TaskStep[] => callsIn("bb --eval", book.folder, () => evidence);
  if (form.type !== "list") return form.type === "word" ? ownCode() : [];
  const [head, ...args] = form.items[0]?.text === "apply" ? form.items.slice(1) : form.items;
  if (head?.text === "run" && args[0]) return [{ book, name: args[0].text }];
  if (STEERING.test(head?.text ?? "")) {
    return args.filter(({ type }) => type === "list").flatMap((inner) => stepsIn(book, inner, evidence));
  }
  const starter = STARTS_PROGRAM.exec(head?.text ?? "")?.[1];
  if (!starter) return ownCode();
  const options = args[0]?.type === "map" ? args[0] : undefined;
  const variables = entriesOf(formAt(options, ":extra-env"))
    .map(([name, value]) => `${name.text.replace(/^:/, "")}=${shellWord(value, 1)}`);
  const line = [...variables, ...starter === "clojure" ? [starter] : [], ...args.slice(options ? 1 : 0).map(shellWord)];
  const folder = formAt(options, ":dir");
  const isComputed = folder && folder.type !== "string";
  const cwd = isComputed ? null : join(book.folder, folder?.text ?? ".");
  return withArgsMarked(callsIn(line.join(" "), cwd, () => evidence));
}

function readTasks(repo: Repo, file: string, book: TaskBook): Map<string, Task> {
  const entries = entriesOf(formAt(readEdn(repo, file)[0], ":tasks")).filter(([{ text }]) => /^[\w-]/.test(text));
  return new Map(entries.map(([name, definition]): [string, Task] => {
    const evidence = citeOffset(file, repo.text(file) ?? "", name.offset);
    const settings = definition.type === "map" ? definition : undefined;
    const body = settings ? formAt(settings, ":task") : definition;
    const steps = (): TaskStep[] => [
      ...textsOf(formAt(settings, ":depends")).map((earlier) => ({ book, name: earlier })),
      ...body ? stepsIn(book, body, evidence) : [],
    ];
    return [name.text, { evidence, steps }];
  }));
}

export function readBook(repo: Repo, folder: string, file: string): TaskBook {
  return plainBook({
    runner: "Babashka",
    folder,
    calledAs: [["bb", "run"], ["bb"]],
    read: (book) => readTasks(repo, file, book),
    start: (name, args) => command(folder, ["bb", name, ...args]),
  });
}
