// The one way to ask another program something: no shell, no input, a time limit and a size limit.
import { causeOf } from "../../detectors/core/diagnostics.ts";
import { isGranted } from "./exit.ts";

export const PROBE_SECONDS = 5;
const USUAL_LIMITS = { seconds: PROBE_SECONDS, characters: 1024 * 1024 };
/** How long the pipes may stay open after the program has exited: a process that it left behind can hold them. */
const DRAIN_MILLISECONDS = 1000;

export type ProbeResult =
  | { readonly outcome: "exited"; readonly code: number; readonly stdout: string; readonly stderr: string }
  | { readonly outcome: "not-installed" | "not-allowed" | "timed-out" }
  | { readonly outcome: "not-started"; readonly cause: string };

type Environment = Readonly<Record<string, string>>;

/**
 * Whether probing could make Deno ask for permission. A program that is not installed never counts as granted, so
 * elsewhere only the attempt tells "not installed" from "not allowed".
 */
export function mightPrompt(program: string): boolean {
  return !isGranted("run", program) && Deno.stdin.isTerminal() && Deno.stderr.isTerminal();
}

export function spawn(program: string, args: readonly string[], env: Environment): Deno.ChildProcess {
  const start = (env: Environment): Deno.ChildProcess =>
    new Deno.Command(program, { args: [...args], env, stdin: "null", stdout: "piped", stderr: "piped" }).spawn();
  try {
    return start(env);
  } catch (error) {
    // Under a narrow grant, Deno starts nothing until the loader variables that it names are blank for the child.
    const loaderVariables = error instanceof Deno.errors.NotCapable && error.message.match(/\b(?:DY)?LD_\w+/g);
    if (!loaderVariables) throw error;
    return start({ ...env, ...Object.fromEntries(loaderVariables.map((name) => [name, ""])) });
  }
}

/** What has come through a pipe by the time it closes or `stop` fires. */
async function collect(pipe: ReadableStream<Uint8Array>, stop: AbortSignal, characters: number): Promise<string> {
  const reader = pipe.getReader();
  const decoder = new TextDecoder();
  stop.addEventListener("abort", () => reader.cancel().catch(() => {}));
  let text = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    if (text.length < characters) text += decoder.decode(chunk.value, { stream: true });
  }
  return text;
}

/** The promise's value, or null if it takes too long. */
function within<T>(milliseconds: number, promise: Promise<T>): Promise<T | null> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(null), milliseconds);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

function abandon(child: Deno.ChildProcess): void {
  child.unref();
  try {
    child.kill("SIGKILL");
  } catch {
    // It exited at the last moment.
  }
}

/** Runs a program found on PATH. It returns within the time limit, whatever the program and its children do. */
export async function probe(
  program: string,
  args: readonly string[],
  env: Environment = {},
  { seconds, characters } = USUAL_LIMITS,
): Promise<ProbeResult> {
  let child: Deno.ChildProcess;
  try {
    child = spawn(program, args, env);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return { outcome: "not-installed" };
    if (error instanceof Deno.errors.NotCapable) return { outcome: "not-allowed" };
    return { outcome: "not-started", cause: causeOf(error) };
  }
  const stop = new AbortController();
  const output = Promise.all([child.stdout, child.stderr].map((pipe) => collect(pipe, stop.signal, characters)));
  const status = await within(seconds * 1000, child.status);
  if (status) await within(DRAIN_MILLISECONDS, output);
  else abandon(child);
  stop.abort();
  const [stdout, stderr] = await output;
  return status ? { outcome: "exited", code: status.code, stdout, stderr } : { outcome: "timed-out" };
}
