// Which of a build's options turns its tests on.

export interface TestSwitch {
  readonly name: string;
  /** It turns tests off. */
  readonly isNegative: boolean;
  /** It speaks of the tests as a whole: `SHOP_BUILD_TESTS`, and not `SHOP_TEST_LOCALES`. */
  readonly isPlain: boolean;
}

const TEST_WORDS = ["test", "tests", "testing", "unittest", "unittests", "testsuite"];
const FILLER_WORDS = ["build", "enable", "with", "unit", "opt", "option", "compile"];
const NEGATIONS = ["no", "disable", "skip", "without"];
const ABOUT_TESTS = /test|^dev(?:el\w*)?$/;
/** Tests that need more than a laptop has, or much longer. */
const SPECIAL_WORD =
  /^(?:fuzz|bench|perf|long|slow|large|stress|integ|network|online|cuda|gpu|valgrind|cov|sanit|install|external|system|python)/;

function wordsOf(name: string): string[] {
  return name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase().split(/[^a-z\d]+/);
}

/** The options that may turn a project's ordinary tests on, likeliest first. Each comes with its help text. */
export function testSwitchesAmong(options: ReadonlyMap<string, string>, projectName: string): TestSwitch[] {
  const ownWords = [...wordsOf(projectName), wordsOf(projectName).join("")];
  return [...options].flatMap(([name, help]) => {
    const words = wordsOf(name).filter((word) => !ownWords.includes(word) && !FILLER_WORDS.includes(word));
    const rest = words.filter((word) => !TEST_WORDS.includes(word) && !NEGATIONS.includes(word));
    const isNamedSo = words.some((word) => ABOUT_TESTS.test(word));
    const isAboutTests = isNamedSo || wordsOf(help).some((word) => TEST_WORDS.includes(word));
    if (!isAboutTests || !/^[\w-]+$/.test(name) || rest.some((word) => SPECIAL_WORD.test(word))) return [];
    const isNegative = words.some((word) => NEGATIONS.includes(word));
    return [{ name, isNegative, isPlain: isNamedSo && rest.length === 0, isNamedSo, otherWords: rest.length }];
  }).sort((a, b) => Number(b.isNamedSo) - Number(a.isNamedSo) || a.otherWords - b.otherWords);
}
