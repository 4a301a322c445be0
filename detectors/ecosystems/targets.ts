import { command } from "../core/command.ts";
import { choose } from "../core/facts.ts";
import { firstOf } from "../core/lists.ts";
import type { SeenCall } from "../core/usage.ts";
import { isRelease, isWatching } from "../tasks/effects.ts";
import type { Context, ToolCommand } from "./ecosystem.ts";

/** Programs that need more than a checkout, change the machine, or wait for a person. */
const UNSUITABLE = /^(?:docker|docker-compose|podman|vagrant|sudo|ssh|open|xdg-open|read)$/;

/**
 * The first Make, just or Task target in `folder` with one of these names that does the job: it makes a call that
 * `does` accepts, ships nothing and needs no container. Unless `staysRunning`, it must also exit by itself.
 */
export function targetCommand(
  { usage }: Context,
  folder: string,
  names: readonly string[],
  does: (call: SeenCall) => boolean,
  { staysRunning = false } = {},
): ToolCommand | null {
  const targets = usage.targetsIn(folder);
  return firstOf(names.flatMap((name) => targets.filter((target) => target.name === name)), (target) => {
    const calls = target.calls();
    const doing = calls.find(does);
    const isUnsuitable = (call: SeenCall): boolean =>
      UNSUITABLE.test(call.program) || isRelease(call) || (!staysRunning && isWatching(call));
    if (!doing || calls.some(isUnsuitable)) return null;
    const reason = `the project's own ${target.runner} target`;
    const steps = command(folder, [target.runner, target.name]);
    return { ...choose(steps, reason, [target.evidence, doing.evidence]), tool: target.runner };
  });
}
