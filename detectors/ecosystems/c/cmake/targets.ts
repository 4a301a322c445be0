// The programs, tests and custom targets that CMake's commands declare.
import type { Evidence } from "../../../core/facts.ts";
import { UNKNOWN } from "../../../formats/cmake.ts";
import { type Expanded, type Frame, pathOf, wordAfter } from "./frame.ts";

export interface RegisteredTest {
  /** Null where a framework lists the tests inside the program. */
  readonly name: string | null;
  /** The words of its command, of which one is usually a target. */
  readonly words: readonly string[];
  /** How many unsettled conditions lie around it. */
  readonly doubt: number;
  readonly evidence: Evidence;
}

export interface Targets {
  readonly tests: RegisteredTest[];
  /** The source files of each program. */
  readonly programs: Map<string, string[]>;
  /** The targets that a plain build leaves out. */
  readonly extraTargets: Set<string>;
  /** The words of each custom target. */
  readonly customTargets: Map<string, readonly string[]>;
  /** The folders that call `enable_testing`. CTest finds only the tests in and below one. */
  readonly testedFolders: string[];
}

const DISCOVERERS = ["gtest_discover_tests", "gtest_add_tests", "catch_discover_tests", "doctest_discover_tests"];
/** Commands of modules that are out of sight, such as `ecm_add_test` and `ament_add_gtest`. */
const ADDS_TESTS = /add_?\w{0,12}tests?$/;

export function noTargets(): Targets {
  return { tests: [], programs: new Map(), extraTargets: new Set(), customTargets: new Map(), testedFolders: [] };
}

/** Adds what a command declares, if anything. */
export function recordTargets(found: Targets, frame: Frame, { name, words, evidence }: Expanded): void {
  const { folder, doubt, isExcluded } = frame;
  const [first = "", ...rest] = words;
  if (name === "enable_testing") found.testedFolders.push(folder);
  else if (name === "add_custom_target") found.customTargets.set(first, rest);
  else if (name === "add_executable" || name === "target_sources") {
    if (isExcluded || rest.includes("EXCLUDE_FROM_ALL")) found.extraTargets.add(first);
    const sources = rest.flatMap((word) => word.split(";")).map((word) => pathOf(frame, word));
    found.programs.set(first, [...found.programs.get(first) ?? [], ...sources]);
  } else if (name === "add_test") {
    const command = words.slice(first === "NAME" ? 2 : 1);
    found.tests.push({ name: wordAfter(words, "NAME") ?? first, words: command, doubt, evidence });
  } else if (DISCOVERERS.includes(name)) found.tests.push({ name: null, words, doubt, evidence });
  else if (ADDS_TESTS.test(name)) found.tests.push({ name: UNKNOWN, words, doubt, evidence });
}
