import { printError } from "../output.ts";

/** Asks a person at a terminal; null where there is none. Anything but a yes is a no. */
export function askApproval(proposal: string): boolean | null {
  if (!Deno.stdin.isTerminal() || !Deno.stderr.isTerminal()) return null;
  printError(`${proposal}\n\nApprove? [y/N]`);
  const typed = new Uint8Array(256);
  const length = Deno.stdin.readSync(typed) ?? 0;
  return /^(?:y|yes|approve)$/i.test(new TextDecoder().decode(typed.subarray(0, length)).trim());
}
