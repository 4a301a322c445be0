// Picks out, by the tools' rows alone, the calls that could be a mistake. Only those cost a scan.
import { FOLDER_FLAGS } from "../catalog/launchers.ts";
import { type Installing, type InstallRequest, requestIn } from "../commands/installing.ts";
import { firstOf } from "../core/lists.ts";
import { join } from "../core/paths.ts";
import { type Manager, MANAGERS } from "../ecosystems/all.ts";
import { flagValues } from "../formats/flags.ts";
import { TEST_SIGNS } from "./known-signs.ts";
import type { LineCall } from "./line.ts";
import { showsSigns } from "./signs.ts";

export interface Install {
  readonly manager: Manager;
  readonly row: Installing;
  readonly request: InstallRequest;
}

export interface Concern {
  readonly call: LineCall;
  /** The folder that it acts on: absolute, or relative to where the line starts. */
  readonly folder: string;
  /** Null for a call that may run tests. */
  readonly install: Install | null;
}

function installIn(call: LineCall): Install | null {
  return firstOf(MANAGERS, (manager) => {
    const request = manager.installing && requestIn(manager.installing, call);
    return request && { manager, row: manager.installing, request };
  });
}

/** The concerns among a line's calls, up to the first call that may change what the next would find. */
export function concernsAmong(calls: readonly LineCall[]): Concern[] {
  const concerns: Concern[] = [];
  for (const call of calls) {
    const install = installIn(call);
    const named = install?.request.folders ?? flagValues(call.args, ...FOLDER_FLAGS.get(call.program) ?? []);
    const isKnown = !named.some((folder) => folder.startsWith("~"));
    if (isKnown && (install || showsSigns(call, TEST_SIGNS))) {
      concerns.push({ call, folder: join(call.cwd, ...named), install });
    }
    // Only an install of what is already declared is known to leave the project as it is.
    if (!install || install.request.packages.length > 0) break;
  }
  return concerns;
}
