// The logic of build files' conditions, which reading cannot always settle.

/** Null when only running the build would tell. */
export type Truth = boolean | null;

export function allHold(truths: readonly Truth[]): Truth {
  if (truths.includes(false)) return false;
  return truths.includes(null) ? null : true;
}

export function anyHolds(truths: readonly Truth[]): Truth {
  if (truths.includes(true)) return true;
  return truths.includes(null) ? null : false;
}
