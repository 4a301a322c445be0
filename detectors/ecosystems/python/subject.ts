import type { SeenCall } from "../../core/usage.ts";
import type { Context, Project } from "../ecosystem.ts";
import type { Manifests } from "./manifests.ts";

/** The project that commands are being chosen for. */
export interface Subject {
  readonly context: Context;
  readonly project: Project;
  readonly own: Manifests;
  /** The root of the uv workspace that it is a member of. */
  readonly root: Manifests | null;
}

export function ciCallsOf({ context, own }: Subject): SeenCall[] {
  return context.usage.ciCalls().filter(({ cwd }) => cwd === own.folder);
}

export function docCallsOf({ context, own }: Subject): SeenCall[] {
  return context.usage.docCalls().filter(({ cwd }) => cwd === own.folder);
}

/** Whether a call starts a program, directly or as a launcher such as `uv run`. */
export function involves({ program, launchers }: SeenCall, wanted: string): boolean {
  return program === wanted || launchers.some(([first]) => first === wanted);
}
