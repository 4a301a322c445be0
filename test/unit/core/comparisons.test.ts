import { expect, test } from "bun:test";
import { notDwarfed, pickBest, reasonForLoss, reasonForWinner } from "../../../detectors/core/comparisons.ts";

const SIZE = { name: "has far more files", rank: notDwarfed(({ files }) => files, 2) };
const TESTED = { name: "has tests", rank: ({ tested }) => tested };

test("each comparison judges only those that were best on the ones before", () => {
  const ranking = pickBest([
    { id: "tiny", files: 5, tested: true },
    { id: "largest", files: 10, tested: false },
    { id: "close", files: 6, tested: true },
  ], [SIZE, TESTED]);
  expect(ranking.winner.id).toBe("close");
  expect(reasonForWinner(ranking)).toBe("it has tests");
  expect(ranking.lost.map((loss) => [loss.candidate.id, reasonForLoss(loss)])).toEqual([
    ["largest", "another has tests"],
    ["tiny", "another has far more files"],
  ]);
});

test("the first candidate wins a tie, and no comparison is said to have decided it", () => {
  const ranking = pickBest([{ id: "a", files: 0 }, { id: "b", files: 0 }], [SIZE]);
  expect([ranking.winner.id, ranking.decidedBy]).toEqual(["a", null]);
  expect(reasonForWinner(ranking)).toBe("a tie, settled by a fixed order");
});

test("a sole candidate is compared with nothing, and no candidate gives null", () => {
  const never = { name: "", rank: () => expect.unreachable() };
  expect(reasonForWinner(pickBest(["a"], [never]))).toBe("the only one");
  expect(pickBest([], [never])).toBeNull();
});
