const SECRET_NAME =
  /secret|token|passw|passphrase|credential|(?:^|[_.-])(?:pass|pwd|key|auth|pat|dsn|salt)(?:$|[_.-])|(?:api|access|private|license)key/i;
const URL_CREDENTIALS = /(:\/\/)[^\s/@]{1,512}@/g;
const TOKEN_SHAPE =
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[abp]-|sk[-_](?:live|test|proj|ant)?|AKIA|eyJ)[\w.-]{16,}/g;
const JSON_FIELD = /(?<=")([\w.-]{1,80})\\?": ?\\?"[^"]{1,512}"/g;
const ASSIGNMENT = /(?<![\w.-])([\w.-]{1,80})=[^\s&]+/g;

/** Hides credentials in URLs, well-known token shapes and the values of secret-looking names. */
export function redactSecrets(text: string): string {
  if (text.length < 16 && !/[=@"]/.test(text)) return text;
  return text
    .replace(URL_CREDENTIALS, "$1***@")
    .replace(TOKEN_SHAPE, "***")
    .replace(JSON_FIELD, (whole, name: string) => SECRET_NAME.test(name) ? `${name}":"***"` : whole)
    .replace(ASSIGNMENT, (whole, name: string) => SECRET_NAME.test(name) ? `${name}=***` : whole);
}

/** Whether a variable's value must stay out of output. */
export function isSecret(name: string, value: string): boolean {
  return value !== "" && (SECRET_NAME.test(name) || redactSecrets(value) !== value);
}

/** Whether any argument, or the value after a secret-looking flag, must stay out of output. */
export function holdsSecret(argv: readonly string[]): boolean {
  return argv.some((word, index) =>
    redactSecrets(word) !== word ||
    (word.startsWith("--") && SECRET_NAME.test(word) && !/^--pass-?with/i.test(word) &&
      !(argv[index + 1] ?? "-").startsWith("-"))
  );
}
