// Whether a call of a tool would stay running, by its row.
import { flagName } from "../formats/flags.ts";
import { WATCH_FLAG } from "../tasks/effects.ts";
import type { Leaf } from "../tasks/follow.ts";
import { isListed, isSwitchedOn } from "./arguments.ts";
import type { Job } from "./tool.ts";

export interface Watching {
  /** It certainly hangs, even with no terminal. */
  readonly hangs: boolean;
  /** A flag or sub-command asks for it. */
  readonly isExplicit: boolean;
  readonly stoppedByCi: boolean;
  /** Arguments that stop it when added to the call's own; null if there are none. */
  readonly stopArgs: readonly string[] | null;
}

const WAITS_FOR_DEBUGGER = "--inspect-brk";

/** Whether a flag makes the tool wait, or makes sense only while it does. */
export function isWaitingFlag({ watch }: Job, word: string): boolean {
  return flagName(word) === WAITS_FOR_DEBUGGER || WATCH_FLAG.test(word) ||
    [watch?.on, watch?.companions, watch?.interactive, watch?.byDefault?.unless].some((list) => isListed(list, word));
}

export function watchingOf(
  { watch }: Job,
  head: readonly string[],
  args: readonly string[],
  leaf: Leaf,
): Watching | null {
  const words = [...head.slice(1), ...args];
  const isGiven = (entry: string): boolean =>
    entry.startsWith("-") ? isSwitchedOn(words, entry) : head.includes(entry, 1) || args[0] === entry;
  if (watch?.interactive?.some(isGiven) || words.some((word) => flagName(word) === WAITS_FOR_DEBUGGER)) {
    return { hangs: false, isExplicit: true, stoppedByCi: false, stopArgs: null };
  }
  const stop = typeof watch?.stop === "object" ? watch.stop : null;
  if (stop?.every((word) => args.includes(word))) return null;
  const started = (watch?.on ?? words.filter((word) => WATCH_FLAG.test(word)).map(flagName)).filter(isGiven);
  if (started.length > 0) {
    const isStoppable = started.every((entry) => entry.startsWith("-")) &&
      !args.some((word) => isListed(watch?.companions, word));
    const stopArgs = watch?.stop === "each-flag-false" ? started.map((flag) => `${flag}=false`) : stop;
    // Another of its flags set to false may stop it, though not in a way that reports a failure.
    const hangs = watch !== undefined && !args.some((word) => word.endsWith("=false") && isListed(watch.on, word));
    return { hangs, isExplicit: true, stoppedByCi: false, stopArgs: isStoppable ? stopArgs : null };
  }
  const rule = watch?.byDefault;
  const spelled = words.map((word, index) => words[index + 1] === "false" ? `${word}=false` : word);
  if (!rule || (rule.stoppedByCi && leaf.env.CI)) return null;
  if (spelled.some((word) => isListed(rule.unless, word) && (!word.endsWith("=false") || isListed(watch.on, word)))) {
    return null;
  }
  return { hangs: rule.where === "always", isExplicit: false, stoppedByCi: rule.stoppedByCi === true, stopArgs: stop };
}
