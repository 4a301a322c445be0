/** A program whose job is to start another one. */
export interface Launcher {
  /** The words that begin it, space-separated. */
  readonly words: string;
  /** Its flags that take a value. */
  readonly valued?: string;
  /** Its flags that name the folder to run in. */
  readonly folder?: string;
  /** It prepares something the program needs, so a command that is rewritten must keep it. */
  readonly needed?: boolean;
  /** Its own sub-commands, after which no other program starts. */
  readonly own?: string;
}

const COVERAGE_FLAGS = "-r --reporter -x --exclude -n --include -e --extension -i --require -o --report-dir " +
  "--reports-dir --temp-dir --lines --branches --functions --statements --nycrc-path --config --src";

// deno-fmt-ignore
export const LAUNCHERS: readonly Launcher[] = [
  { words: "env", valued: "-u" },
  { words: "time" },
  { words: "exec" },
  { words: "corepack", own: "enable disable prepare install use up pack" },
  { words: "xvfb-run", valued: "-s --server-args -n", needed: true },
  { words: "cross-env" },
  { words: "cross-env-shell" },
  { words: "dotenv", valued: "-e -v -f", needed: true },
  { words: "dotenvx run", valued: "-f -e --env-file --env", needed: true },
  { words: "env-cmd", valued: "-f --file -e --environments", needed: true },
  { words: "nyc", valued: COVERAGE_FLAGS, own: "report check-coverage merge instrument" },
  { words: "c8", valued: COVERAGE_FLAGS, own: "report check-coverage" },
  { words: "istanbul cover", valued: "-x --report --dir" },
  { words: "npx", valued: "-p --package" },
  { words: "npm exec", valued: "-p --package" },
  { words: "pnpm exec" },
  { words: "pnpm dlx" },
  { words: "pnpx" },
  { words: "yarn exec" },
  { words: "yarn dlx" },
  { words: "bunx" },
  { words: "bun x" },
  { words: "uv run", valued: "--with --group --extra --python -p --package --project --only-group --no-group --env-file --with-requirements --resolution", folder: "--directory" },
  { words: "uvx", valued: "--with --from --python -p" },
  { words: "poetry run" },
  { words: "pdm run", valued: "--venv" },
  { words: "pipenv run" },
  { words: "pipx run", valued: "--spec" },
  { words: "conda run", valued: "-n --name -p --prefix" },
  { words: "coverage run", valued: "--source --omit --include --rcfile --data-file --concurrency --context" },
  { words: "python", valued: "-W -X", own: "-c -" },
  { words: "bundle exec" },
  { words: "composer exec" },
  { words: "php", valued: "-d", own: "-r -S -l" },
  { words: "fvm", own: "install use" },
];
