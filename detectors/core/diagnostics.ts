import { type Evidence, place } from "./facts.ts";
import { redactSecrets } from "./redact.ts";
import { printable } from "./text.ts";

/** Something the reader should know beside the results. */
export interface Diagnostic {
  readonly message: string;
  readonly at?: Evidence;
  /** The file could not be used at all. */
  readonly unusable?: boolean;
}

/** What a parser throws, whichever library is behind it. */
export class SyntaxFault extends Error {
  constructor(message: string, readonly line?: number) {
    super(message);
  }
}

/** Input that cannot be used safely. The message names the file, the line where there is one, and the cause. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** One line, safe to print. */
export function describe({ message, at }: Diagnostic): string {
  return printable(redactSecrets(at ? `${place(at)}: ${message}` : message));
}

/** The cause of an I/O error, without the absolute path that runtimes append. */
export function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/^[A-Z]+: /, "").split(/ \(os error|, [a-z]+ '/)[0];
}
