// Patterns for other programs' filters.

/** A regular expression that matches just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** The same for a pattern that stands between slashes, as in PHP and Ruby. */
export function escapeBetweenSlashes(text: string): string {
  return escapeRegExp(text).replaceAll("/", "\\/");
}
