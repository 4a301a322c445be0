// Programs that scripts may start. A PATH made here holds nothing else, so that no real one can run.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onDisk, writeFiles } from "./trees.ts";

/** A shell command that leaves a process behind, which holds the program's output open for a minute. */
export const LEAVE_CHILD = '/bin/sleep 60 & echo $! >> "${0%/*}/children"';
export const HANG = `trap "" TERM; ${LEAVE_CHILD}; wait`;

/** Each program is the body of a shell script. `calls()` lists the command lines that they were given. */
export function standIns(programs = {}) {
  const folder = onDisk();
  const linesOf = (name) =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8").trimEnd().split("\n") : [];
  for (const [name, body] of Object.entries(programs)) {
    writeFiles(folder, { [name]: `#!/bin/sh\necho "${name} $*" >> "\${0%/*}/calls"\n${body}\n` });
  }
  return {
    folder,
    env: { PATH: folder },
    calls: () => linesOf("calls"),
    endChildren: () => linesOf("children").forEach((pid) => process.kill(Number(pid), "SIGKILL")),
  };
}
