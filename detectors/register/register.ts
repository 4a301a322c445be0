// tech-stack.md, read so that a technology can be looked up in it.
import { causeOf, InputError } from "../core/diagnostics.ts";
import { once } from "../core/memo.ts";
import type { Repo } from "../core/repo.ts";
import { damageIn } from "../formats/document.ts";
import { entriesOf, type Entry } from "./entries.ts";
import { type Identity, knownAs } from "./identity.ts";
import { EntryIndex, type Listing } from "./lookup.ts";
import { mentionsIn } from "./mentions.ts";
import { readablePart, type Section, sectionsOf } from "./outline.ts";
import { isApproved } from "./standing.ts";

export const REGISTER_FILE = ".pair/adoption/tech/tech-stack.md";

export class Register {
  readonly sections: readonly Section[];
  /** The approved entries of the sections that assess-stack keeps. */
  readonly core: readonly Entry[];
  /** A template's prose and placeholders have no version and name no product. */
  readonly isPopulated: boolean;
  readonly #approved: EntryIndex;
  readonly #refused: EntryIndex;
  readonly #mentions = once(() => new EntryIndex(mentionsIn(this.text ?? "")));

  /** `text` is null when there is no file. Throws an InputError for one that cannot be edited or trusted. */
  constructor(readonly text: string | null) {
    const damage = damageIn(text ?? "");
    if (damage) throw new InputError(`${REGISTER_FILE}:${damage.line}: ${damage.message}`);
    const readable = readablePart(text ?? "");
    this.sections = sectionsOf(readable);
    const entries = this.sections.flatMap((section) => entriesOf(readable, section));
    const core = entries.filter(({ owned, isWeak, standing }) => !owned && !isWeak && standing !== "refused");
    this.core = core.filter(isApproved);
    this.isPopulated = core.some(({ versions, words }) => versions.length > 0 || knownAs(words.join(" ")));
    this.#approved = new EntryIndex(entries.filter(isApproved));
    this.#refused = new EntryIndex(entries.filter(({ standing }) => standing === "refused"));
  }

  /** The entries that approve it. A family's approval leaves out a member that is refused by name. */
  find(identity: Identity): Listing {
    const listing = this.#approved.find(identity);
    const isSingledOut = listing.own.length === 0 && this.#refused.find(identity).own.length > 0;
    return isSingledOut ? { entries: [], own: [], versions: [] } : listing;
  }

  /** For a technology that is not approved: the line that refuses it, else the first that names it at all. */
  mentionOf(identity: Identity): number | undefined {
    const { own, entries } = this.#refused.find(identity);
    return (own[0] ?? entries[0] ?? this.#mentions().find(identity).entries[0])?.line;
  }
}

/** Throws an InputError if the file cannot be read, or if a folder that may not be entered could hide it. */
export function readRegister(repo: Repo): Register {
  try {
    repo.source.info(REGISTER_FILE);
  } catch (error) {
    throw new InputError(`${REGISTER_FILE}: it cannot be read (${causeOf(error)})`);
  }
  const text = repo.text(REGISTER_FILE);
  const fault = repo.faultIn(REGISTER_FILE);
  if (fault) throw new InputError(fault);
  return new Register(text);
}

export function haltWithoutRegister({ text }: Register): void {
  if (text !== null) return;
  throw new InputError(
    "No tech stack defined — run /pair-capability-assess-stack in bootstrap mode first. " +
      `(${REGISTER_FILE} is missing; --mode bootstrap proposes one.)`,
  );
}
