// How a package manager is told to change a project's dependencies. The same row reads one manager's call and spells
// it for another.
import type { Call } from "../core/usage.ts";
import { flagName, flagValues, groupArgs } from "../formats/flags.ts";
import { isListed } from "./arguments.ts";

/** What a call may say about the packages that it adds. */
export type AddOption = "dev" | "exact" | "optional" | "peer" | "group" | "extra";

export interface Installing {
  readonly program: string;
  /** Sub-commands that install the dependencies or add packages. The first adds; "" stands for none. */
  readonly installs: readonly string[];
  readonly removes: readonly string[];
  /** The flags for each option. The first is the one to write. */
  readonly options?: Readonly<Partial<Record<AddOption, readonly string[]>>>;
  /** Flags that name the project's folder. */
  readonly folderFlags?: readonly string[];
  /** Flags that name a member of the workspace. */
  readonly memberFlags?: readonly string[];
  /** Other flags that take a value. */
  readonly valued?: readonly string[];
  /** Other long flags that take none. */
  readonly switches?: readonly string[];
  /** With one of these flags or variables, the call leaves the project alone, or is meant for something else. */
  readonly elsewhere?: readonly string[];
  /** It adds to a workspace's root only with this flag. */
  readonly rootFlag?: string;
  /** It only fills an environment, which may not be the project's. It is wrong only where the block forbids it. */
  readonly keepsNoLockfile?: boolean;
}

/** What a call of a manager asks for. */
export interface InstallRequest {
  readonly verb: string;
  readonly removes: boolean;
  readonly packages: readonly string[];
  /** One of them follows an unknown flag, and may be its value. */
  readonly isAmbiguous: boolean;
  /** Each with its value, if it takes one. */
  readonly options: readonly (readonly [AddOption, ...string[]])[];
  readonly folders: readonly string[];
  readonly members: readonly string[];
}

const ONLY_INFORMS = ["--help", "-h", "--version", "-v", "--dry-run"];
const VALUED_OPTIONS: readonly AddOption[] = ["group", "extra"];

/** `-gf` is `-g` and `-f`. */
function unbundled(word: string): string[] {
  return /^-[a-zA-Z]{2,}$/.test(word) ? [...word.slice(1)].map((letter) => `-${letter}`) : [word];
}

/** Null for a call that is not this manager's, or that leaves the project's dependencies alone. */
export function requestIn(row: Installing, call: Call): InstallRequest | null {
  if (call.program !== row.program) return null;
  const { options = {}, folderFlags = [], memberFlags = [], elsewhere = [] } = row;
  const args = call.args.flatMap(unbundled);
  const settings = [...args, ...Object.keys(call.env).map((name) => name.toUpperCase())];
  if (settings.some((word) => isListed(ONLY_INFORMS, word) || elsewhere.includes(flagName(word)))) return null;
  const valued = [
    ...folderFlags,
    ...memberFlags,
    ...row.valued ?? [],
    ...VALUED_OPTIONS.flatMap((name) => options[name] ?? []),
  ];
  const [verb = "", ...packages] = groupArgs(args, (flag) => valued.includes(flag))
    .flatMap(([word]) => word.startsWith("-") ? [] : word);
  if (!row.installs.includes(verb) && !row.removes.includes(verb)) return null;
  const given = (Object.entries(options) as [AddOption, string[]][]).flatMap(
    ([name, flags]): InstallRequest["options"] => {
      if (VALUED_OPTIONS.includes(name)) return flagValues(args, ...flags).map((value) => [name, value]);
      return args.some((word) => flags.includes(word)) ? [[name]] : [];
    },
  );
  const known = [...valued, ...row.switches ?? [], ...Object.values(options).flat()];
  const isUnknownFlag = (word: string): boolean => /^--[^=]+$/.test(word) && !known.includes(word);
  return {
    verb,
    isAmbiguous: args.some((word, index) => isUnknownFlag(word) && packages.includes(args[index + 1])),
    removes: row.removes.includes(verb),
    packages,
    options: given,
    folders: flagValues(args, ...folderFlags),
    members: flagValues(args, ...memberFlags),
  };
}

/** The same packages added or removed with another manager; null if it cannot say all that was asked. */
export function spellRequest(row: Installing, request: InstallRequest, isWorkspaceRoot: boolean): string[] | null {
  const flags = request.options.map(([name, ...values]) => {
    // A manager without groups still has one for development.
    const isDevGroup = name === "group" && values[0] === "dev" && !row.options?.group;
    const flag = row.options?.[isDevGroup ? "dev" : name]?.[0];
    return flag ? [flag, ...(isDevGroup ? [] : values)] : null;
  });
  if (flags.includes(null) || request.isAmbiguous) return null;
  const atRoot = isWorkspaceRoot && row.rootFlag && !request.removes ? [row.rootFlag] : [];
  const [verb] = request.removes ? row.removes : row.installs;
  return [row.program, verb, ...atRoot, ...flags.flatMap((words) => words ?? []), ...request.packages];
}
