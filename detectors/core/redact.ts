// A second net, for messages that quote a repository. What goes into a command is decided in secrets.ts.

const SECRET_PART =
  /secret|token(?!i[sz])|passw|passphrase|credential|authoriz|webhook|(?:api|access|private|license)key/i;
const SECRET_WORD = /^(?:[a-z]{0,8}pass|pwd?|key|auth|pat|dsn|salt|pin|otp|cookie|bearer)$/i;

/** Whether a name suggests a credential, so that even a usual word or a number under it is kept back. */
export function looksSecret(name: string): boolean {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return SECRET_PART.test(name) || words.some((word) => SECRET_WORD.test(word));
}

const URL_CREDENTIALS = /(:\/\/)(?:[^\s/@]{1,512}|[^\s/@:]{0,128}:[^\s]{1,512})@/g;
const TOKEN_SHAPE =
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abp]-|sk[-_]|AKIA|eyJ)(?=[\w.-]{0,40}[A-Za-z\d]{16})[\w.-]+/g;
const JSON_FIELD = /(?<=")([\w.-]{1,80})\\?": ?\\?"[^"]{1,512}"/g;
const ASSIGNMENT = /(?<![\w.-])([\w.-]{1,80})=[^\s&]+/g;

/** Hides credentials in URLs, well-known token shapes and the values of secret-looking names. */
export function redactSecrets(text: string): string {
  if (text.length < 16 && !/[=@"]/.test(text)) return text;
  return text
    .replace(URL_CREDENTIALS, "$1***@")
    .replace(TOKEN_SHAPE, "***")
    .replace(JSON_FIELD, (whole, name: string) => looksSecret(name) ? `${name}":"***"` : whole)
    .replace(ASSIGNMENT, (whole, name: string) => looksSecret(name) ? `${name}=***` : whole);
}
