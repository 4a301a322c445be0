// Where to cut the ranked list of a file's tests.
import type { Link } from "./links.ts";

export interface Candidate {
  readonly file: string;
  readonly via: Link;
  readonly score: number;
  /** How many links of imports or names lead from the test to the file, if any do. */
  readonly distance: number | null;
  /** It is worth a run only while the plan is short. */
  readonly isLongShot?: boolean;
}

/** How many points a test may be behind the best. The first holds however long the list gets. */
const BEHIND = { asLikely: 3, whenOnlySimilar: 4, whenLinked: 7.5 };
/** The list is cut after a twelfth of the tests that were read, within these bounds. */
const LENGTH = { share: 1 / 12, least: 10, most: 20 };
/** So few users are all taken, whatever their scores. */
const FEW = { users: 15, directUsers: 20 };

export function likeliestFirst(candidates: readonly Candidate[]): Candidate[] {
  return candidates.toSorted((a, b) => b.score - a.score);
}

export function shortlist(candidates: readonly Candidate[], testsRead: number): Candidate[] {
  // Likeness alone is too little to call a file tested.
  if (candidates.every(({ via }) => via === "similar")) return [];
  const users = candidates.filter(({ distance }) => distance !== null);
  const direct = users.filter(({ distance }) => distance === 1);
  const certain = new Set(users.length <= FEW.users ? users : direct.length <= FEW.directUsers ? direct : []);
  const length = Math.min(Math.max(LENGTH.least, testsRead * LENGTH.share), LENGTH.most);
  return likeliestFirst(candidates).flatMap((test, rank, [best]) => {
    const behind = best.score - test.score;
    if (certain.has(test) || behind <= BEHIND.asLikely) return [test];
    const allowed = test.via === "similar" ? BEHIND.whenOnlySimilar : BEHIND.whenLinked;
    return rank < length && behind <= allowed ? [{ ...test, isLongShot: true }] : [];
  });
}
