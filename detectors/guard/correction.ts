import type { Command } from "../core/command.ts";

/** A mistake, and what to run instead. Folders are relative to the scanned one. */
export interface Correction {
  readonly fault: string;
  readonly instead: Command;
  /** A sentence for what `instead` could not keep of the call's intent. */
  readonly aside?: string;
}
