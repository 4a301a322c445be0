import { expect, test } from "bun:test";
import { didYouMean } from "../../scripts/_lib/suggest.ts";

test.each([
  ["dryrun", "dry-run"],
  ["DRY_RUN", "dry-run"],
  ["dry", "dry-run"],
  ["chekc", "check"],
  ["x", null],
  ["verbose", null],
])("--%s suggests %p", (typed, meant) => {
  expect(didYouMean(typed, ["dry-run", "check", "for"], "--")).toBe(meant ? `; did you mean --${meant}?` : "");
});
