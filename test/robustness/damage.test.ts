// Every file of every fixture, damaged the ways files get damaged.
import { describe, expect, test } from "bun:test";
import { citedIn, everything, TREES } from "../support/every-answer.ts";
import { seeded } from "../support/random.ts";

const WRONG_VALUES = ["null", "[]", "{}", "7", "true", '"__proto__"', '["constructor"]', "[null]", '""'];

function damaged(text, random) {
  const lines = text.split("\n");
  const [at, line] = [random.below(text.length + 1), random.below(lines.length)];
  return random.pick([
    () => random.pick(["", ...WRONG_VALUES]),
    () => Uint8Array.from({ length: 64 }, () => random.below(256)),
    () => text.slice(0, at),
    () => lines.toSpliced(line, 0, "<<<<<<< ours", lines[line], "=======", ">>>>>>> theirs").join("\n"),
    () => lines.toSpliced(line, 1).join("\n"),
    () => lines.with(line, lines[line].replace(/([:=] ).*?(,?)$/, `$1${random.pick(WRONG_VALUES)}$2`)).join("\n"),
    () =>
      lines.with(line, lines[line].replace(/[\w-]+/, random.pick(["__proto__", "constructor", "toString"]))).join("\n"),
    () => text.slice(0, at) + random.text([..."{}[]()<>\"'$\\#\n"], 4) + text.slice(at),
  ])();
}

describe.each([...TREES])("%s", (_, files) => {
  const rounds = Math.min(100, 10 * Object.keys(files).length);

  // Quadratic work on any of these lines would take minutes, and fail by the time limit.
  test("gets through very long lines", async () => {
    const random = seeded(5);
    for (const [path, text] of Object.entries(files)) {
      const line = random.pick(["a", " ", "(", '"', "a.", "$(", "<a ", "cd a;"]).repeat(200_000);
      const found = await everything({ ...files, [path]: text.replace("\n", () => `${line}\n`) });
      expect(found.block).toEndWith("<!-- END STACK DETECT -->");
    }
  });

  test("never throws when a file is damaged, and cites only lines that exist", async () => {
    const random = seeded(4);
    for (let round = 0; round < rounds; round++) {
      const path = random.pick(Object.keys(files));
      const tree = { ...files, [path]: damaged(files[path], random) };
      const found = await everything(tree).catch((error) =>
        expect.unreachable(`${path}:\n${tree[path]}\n${error.stack}`)
      );
      const missing = citedIn(found).filter(({ file, line = 1 }) =>
        !(file in tree) || line > String(tree[file]).split("\n").length
      );
      expect(missing, `${path}:\n${tree[path]}`).toEqual([]);
    }
  });
});
