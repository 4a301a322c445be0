/** Never 2: agents' hooks read it as "block this action". */
export const EXIT = {
  done: 0,
  found: 1,
  usage: 64,
  badInput: 65,
  internal: 70,
  cannotWrite: 73,
  noPermission: 77,
} as const;

/** Ends a script with a message and an exit code. */
export class Failure extends Error {
  constructor(readonly exitCode: number, message: string) {
    super(message);
  }
}

type Access = "read" | "write" | "run" | "env";

/** Whether Deno would allow this without asking. */
export function isGranted(access: Access, target: string): boolean {
  const descriptor: Deno.PermissionDescriptor = access === "run"
    ? { name: access, command: target }
    : access === "env"
    ? { name: access, variable: target }
    : { name: access, path: target };
  return Deno.permissions.querySync(descriptor).state === "granted";
}

/** Fails with the flag to add, instead of letting Deno prompt a hook that cannot answer. */
export function requireGrant(access: Access, ...targets: string[]): void {
  if (targets.every((target) => isGranted(access, target))) return;
  throw new Failure(EXIT.noPermission, `a permission is missing: add --allow-${access}=${targets.join(",")}`);
}
