// Which decision records a run needs, and which of them are there already.
import { causeOf, InputError } from "../../../detectors/core/diagnostics.ts";
import type { Repo } from "../../../detectors/core/repo.ts";
import { agree } from "../../../detectors/register/adopted-version.ts";
import { type Change, isWrite, type Plan } from "../../../detectors/register/plan.ts";
import { confirmedDecision, type Decision, entryDecision, initialDecision, recordText } from "./record-text.ts";

export interface DecisionRecord {
  readonly path: string;
  readonly state: "created" | "exists" | "backfilled";
  /** Null when it exists. */
  readonly text: string | null;
}

export interface RecordOptions {
  readonly date: string;
  readonly isArchitectural: boolean;
  readonly rationale: string | null;
}

const LOG_FOLDER = ".pair/adoption/decision-log";
const ADR_FOLDER = ".pair/adoption/tech/adr";
const INITIAL = "tech-stack-initial";
const LONGEST_SLUG = 100;

/** Only letters, digits and hyphens, so that no name can lead out of the folder. */
function slug(text: string): string {
  const spelled = text.toLowerCase().replace(/#$/, "-sharp").replace(/\+\+$/, "-plus-plus");
  return (spelled.match(/[a-z\d]+/g) ?? ["unnamed"]).join("-").slice(-LONGEST_SLUG).replace(/^-/, "");
}

/** A duplicate's record goes by the version as the register has it: 3.22.4 may be listed as 3.22. */
function recordedVersion({ action, replaces, versions: [chosen] }: Change): string | undefined {
  const listed = action === "keep" ? replaces.find((other) => /^\d+\.\d/.test(other) && agree(other, chosen)) : null;
  return listed ?? chosen;
}

function namesIn(repo: Repo, folder: string): string[] {
  try {
    return repo.source.list(folder).map(({ name }) => name).sort();
  } catch (error) {
    if (repo.info(folder)?.kind !== "folder") return [];
    throw new InputError(`${folder}: it cannot be read (${causeOf(error)}); nothing was written`);
  }
}

/** The records on disk at this moment, whatever their dates and in either folder. */
export class RecordShelf {
  readonly #pathByTopic = new Map<string, string>();

  constructor(private readonly repo: Repo, private readonly options: RecordOptions) {
    for (const folder of [LOG_FOLDER, ADR_FOLDER]) {
      for (const name of namesIn(repo, folder)) {
        const topic = /^(?:\d{4}-\d\d-\d\d-|adr-\d+-)?(.+)\.md$/.exec(name)?.[1];
        if (topic) this.#pathByTopic.set(topic, `${folder}/${name}`);
      }
    }
  }

  /** The record for a register that is adopted as it stands. */
  forAdoption(labels: readonly string[]): DecisionRecord {
    return this.#record(INITIAL, "backfilled", confirmedDecision(labels));
  }

  /** A first bootstrap has one record. After that each entry has its own, unless that record already names it. */
  forPlan(plan: Plan): DecisionRecord[] {
    const changes = plan.changes.filter((change) =>
      isWrite(change) || (change.action === "keep" && !change.category.owner)
    );
    if (changes.length === 0) return [];
    if (plan.mode === "bootstrap" && !this.#pathByTopic.has(INITIAL)) {
      const state = changes.some(isWrite) ? "created" : "backfilled";
      return [this.#record(INITIAL, state, initialDecision(changes, this.options.rationale, plan.conflicts))];
    }
    return [
      ...new Map(changes.map((change) => this.#forEntry(change, plan)).map((record) => [record.path, record])).values(),
    ];
  }

  #forEntry(change: Change, { mode, conflicts }: Plan): DecisionRecord {
    const { identity, action } = change;
    const version = recordedVersion(change);
    const name = slug(identity.name);
    const [add, approve] = [`stack-add-${name}`, `stack-approve-${name}`];
    const update = `stack-update-${name}-${slug(version ?? "")}`;
    const earlier = [add, approve, INITIAL].flatMap((topic) => {
      const versions = this.#versionsIn(topic, identity.name);
      return versions && (topic !== INITIAL || versions.length > 0) ? [{ topic, versions }] : [];
    });
    const same = earlier.find(({ versions }) =>
      !version || versions.length === 0 || versions.some((other) => agree(other, version))
    );
    // An earlier record of another version shows that the missing one was an update's.
    const isUpdate = action === "update" || (action === "keep" && this.#pathByTopic.has(update)) ||
      (earlier.length > 0 && !same);
    const isCovered = same && (action === "keep" || same.topic !== INITIAL || mode === "bootstrap");
    const topic = isUpdate ? update : isCovered ? same.topic : mode === "review" ? approve : add;
    return this.#record(
      topic,
      action === "keep" ? "backfilled" : "created",
      entryDecision(change, mode, isUpdate, conflicts),
    );
  }

  /** The versions that a record gives for a name, "" where it gives none; null if there is no such record. */
  #versionsIn(topic: string, name: string): string[] | null {
    const path = this.#pathByTopic.get(topic);
    if (!path) return null;
    const escaped = name.replace(/[^\w]/g, "\\$&");
    const pattern = new RegExp(
      `(?<![\\w@/.:-])${escaped}\`?(?:(?:@| \\| v| v)(\\d[\\w.+-]*\\w|\\d)| \\| not stated)`,
      "gi",
    );
    return [...(this.repo.text(path) ?? "").matchAll(pattern)].map(([, version]) => version ?? "");
  }

  #record(topic: string, state: DecisionRecord["state"], decision: Decision): DecisionRecord {
    const existing = this.#pathByTopic.get(topic);
    if (existing) return { path: existing, state: "exists", text: null };
    const { date, isArchitectural } = this.options;
    const path = `${isArchitectural ? ADR_FOLDER : LOG_FOLDER}/${date}-${topic}.md`;
    return { path, state, text: recordText(decision, date, isArchitectural) };
  }
}
