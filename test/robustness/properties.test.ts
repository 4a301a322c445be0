import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { quote } from "../../detectors/core/command.ts";
import { BLOCK_BEGIN, BLOCK_END } from "../../detectors/formats/markdown.ts";
import { parseShell } from "../../detectors/formats/shell.ts";
import { concernsAmong } from "../../detectors/guard/concerns.ts";
import { toolCallsIn } from "../../detectors/guard/line.ts";
import { decodeLossless } from "../../scripts/_lib/lossless-text.ts";
import { blockIn, spliceBlock } from "../../scripts/_lib/stack-detect/splice.ts";
import { seeded } from "../support/random.ts";

const block = (body) => `${BLOCK_BEGIN}\n## Stack\n${body}\n${BLOCK_END}`;

test("splicing keeps every other character, and is idempotent", () => {
  const random = seeded(1);
  const pieces = [
    "\n",
    "\n",
    "\r\n",
    "\r",
    "## A",
    "# B",
    "```",
    "~~~",
    "text",
    " ",
    "    ",
    "---",
    "<!--",
    "-->",
    "é",
    `x ${BLOCK_BEGIN}`,
  ];
  for (let round = 0; round < 3000; round++) {
    const text = random.pick(["", "\ufeff"]) + random.text(pieces, 14);
    const once = spliceBlock("file", text, block("one"));
    const written = blockIn("file", once);
    const [start, end] = [once.indexOf(written), once.indexOf(written) + written.length];
    const [before, after] = [once.slice(0, start), once.slice(end)];
    // Only line breaks may be added around the block.
    const splits = Array.from({ length: text.length + 1 }, (_, at) => [text.slice(0, at), text.slice(at)]);
    const isKept = splits.some(([head, tail]) =>
      before.startsWith(head) && after.endsWith(tail) &&
      /^[\r\n]*$/.test(before.slice(head.length) + after.slice(0, after.length - tail.length))
    );
    expect(isKept, JSON.stringify(text)).toBe(true);
    expect(spliceBlock("file", once, block("one"))).toBe(once);
    expect(spliceBlock("file", once, block("two"))).toBe(before + once.slice(start, end).replace("one", "two") + after);
  }
});

test("any bytes survive decoding and encoding", () => {
  const random = seeded(2);
  for (let round = 0; round < 2000; round++) {
    const head = random.pick([[], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff], [0xf0, 0x9f, 0x92, 0xa9]]);
    const bytes = Uint8Array.from([...head, ...Array.from({ length: random.below(12) }, () => random.below(256))]);
    const { text, encode } = decodeLossless(bytes);
    expect(encode(text)).toEqual(bytes);
  }
});

test("quoted words come back from a real shell as they were", () => {
  const random = seeded(3);
  const pieces = [..."a1 '\"\\$`*?[]{}()<>|&;#~!%=-\n\t\x1b\u202eé", "$(x)", "\\c", "\\0101"];
  const words = Array.from({ length: 600 }, () => random.text(pieces, 8));
  const { stdout } = spawnSync("sh", ["-c", `printf '%s\\0' ${words.map(quote).join(" ")}`], { encoding: "utf8" });
  expect(stdout.split("\0").slice(0, -1)).toEqual(words);
  const printable = words.filter((word) => !quote(word).startsWith('"'));
  expect(parseShell(`echo ${printable.map(quote).join(" ")}`)[0].argv.slice(1)).toEqual(printable);
});

test("no shell line makes the parser or the guard throw", () => {
  const random = seeded(6);
  const pieces = [
    ..." \n;&|()<>{}'\"`$\\#=!",
    ..."if then fi case do export cd set npm npx timeout sh -c env -- A=1 <<EOF EOF && $( ${".split(" ").map((word) =>
      `${word} `
    ),
  ];
  for (let round = 0; round < 20_000; round++) {
    const line = random.text(pieces, 10);
    expect(() => concernsAmong(toolCallsIn(line)), line).not.toThrow();
  }
});
