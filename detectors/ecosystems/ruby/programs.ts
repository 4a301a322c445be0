import { type Command, command } from "../../core/command.ts";
import type { Context, Project } from "../ecosystem.ts";
import type { Bundle } from "./bundle.ts";

/** The project that commands are being chosen for. */
export interface Subject {
  readonly context: Context;
  readonly project: Project;
  readonly bundle: Bundle;
}

export function isRailsApp({ context: { repo }, bundle: { folder } }: Subject): boolean {
  return repo.find(folder, ["config/application.rb"]) !== null &&
    repo.find(folder, ["bin/rails", "config.ru"]) !== null;
}

/** A gem's program, in the bundle's versions. Rails goes through its binstub, which an engine cannot do without. */
export function started({ context: { repo }, bundle }: Subject, program: string, ...args: string[]): Command {
  if (program === "rails" && repo.find(bundle.folder, ["bin/rails"])) {
    return command(bundle.folder, ["bin/rails", ...args]);
  }
  return command(bundle.folder, [...((bundle.parent ?? bundle).gemfile ? ["bundle", "exec"] : []), program, ...args]);
}
