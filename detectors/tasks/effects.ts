// What a call does beyond its job: ship something, or never exit.
import type { Call } from "../core/usage.ts";
import { positionals } from "../formats/flags.ts";

const SHIPPING_PROGRAM =
  /^(?:semantic-release|gh-pages|goreleaser|twine|vercel|netlify|kubectl|helm|terraform|fly(?:ctl)?|heroku)$/;
const SHIPPING_WORD = /^(?:deploy|publish|release|upload)(?:$|[:_A-Z-]|\.sh$)|[:_-](?:deploy|publish)/;
/** `prisma migrate deploy` and `db push` only set a database up. */
const DATABASE_WORD = /migrat|^db\b|prisma|drizzle/;

/** Whether a call ships something, going by its program and its first words. */
export function isRelease({ program, args }: Call): boolean {
  if (SHIPPING_PROGRAM.test(program)) return true;
  const said = [program, ...positionals(args, ["-c", "--configuration"]).slice(0, 3)].filter((word) =>
    !word.includes("/")
  );
  const ships = said.some((word) => word === "push" || SHIPPING_WORD.test(word));
  return ships && !said.some((word) => DATABASE_WORD.test(word)) && !/^(?:jest|vitest|mocha|pytest)$/.test(program);
}

/** Whether a call keeps running, going by the flags and programs that mean so in any ecosystem. */
export function isWatching({ program, args }: Call): boolean {
  return /^(?:watchexec|watchmedo|entr|nodemon|ptw|pytest-watch(?:er)?|air|reflex|guard|bacon)$/.test(program) ||
    args[0] === "watch" || args[0] === "test.watch" ||
    args.some((word) => /^--(?:watch(?:All)?(?:=true)?|continuous|looponfail)$/.test(word));
}
