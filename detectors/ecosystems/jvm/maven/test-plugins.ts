// How Surefire and Failsafe are set up.
import { type Fact, fact } from "../../../core/facts.ts";
import { firstOf } from "../../../core/lists.ts";
import { basename } from "../../../core/paths.ts";
import { flagValues } from "../../../formats/flags.ts";
import type { XmlElement } from "../../../formats/xml.ts";
import type { Context } from "../../ecosystem.ts";
import { isCallOf, MAVEN } from "../module.ts";
import { pluginElements, pluginSetting, type Pom } from "./pom.ts";

const SUREFIRE = "maven-surefire-plugin";
const FAILSAFE = "maven-failsafe-plugin";

function skipsUnitTests(pom: Pom): boolean {
  return ["skip", "skipTests"].some((name) => pom.expand(pluginSetting(pom, SUREFIRE, name)?.text ?? null) === "true");
}

/** Whether Failsafe runs this file, in the `verify` phase, rather than Surefire in `test`. */
export function isIntegrationTest(pom: Pom, file: string): boolean {
  return pluginElements(pom.active, FAILSAFE).length > 0 &&
    (skipsUnitTests(pom) || /^IT[A-Z][a-z]|IT(?:Case)?\.\w+$/.test(basename(file)));
}

/** Whether the `test` phase would run none of these files. */
export function needsVerify(pom: Pom, testFiles: readonly string[]): boolean {
  return testFiles.some((file) => isIntegrationTest(pom, file)) &&
    testFiles.every((file) => isIntegrationTest(pom, file) || !/^Test|Tests?\.\w+$/.test(basename(file)));
}

function suiteFiles(sections: readonly XmlElement[]): XmlElement[] {
  return pluginElements(sections, SUREFIRE)
    .flatMap((plugin) => plugin.all("configuration", "suiteXmlFiles", "suiteXmlFile"));
}

/** Profiles named as `-P a,b` or `-Pa,b`. */
function profilesIn(args: readonly string[]): string[] {
  const attached = args.filter((word) => word.startsWith("-P")).map((word) => word.slice(2));
  return [...attached, ...flagValues(args, "-P", "--activate-profiles")].flatMap((list) => list.split(","));
}

/** The flags with which CI or the guide picks a TestNG suite, when the POM alone does not name one. */
export function suiteFlags({ usage }: Context, pom: Pom): Fact<string[]> | null {
  const hasSuite = (profile: XmlElement): boolean => suiteFiles([profile]).length > 0;
  const byDefault = suiteFiles(pom.active);
  const choosable = byDefault.length > 0 ? [] : pom.inactive.filter(hasSuite);
  const isUnset = ({ text }: XmlElement): boolean =>
    pom.expand(text.replace(/\$\{(?:project\.)?basedir\}/, "")) === null;
  if (choosable.length === 0 && !byDefault.some(isUnset)) return null;
  const calls = [...usage.ciCalls(), ...usage.docCalls()].filter((call) => isCallOf(MAVEN, call));
  return firstOf(calls, ({ args, dynamic, evidence }) => {
    const profile = choosable.find((candidate) => profilesIn(args).includes(candidate.textAt("id") ?? ""));
    const suites = profile ? suiteFiles([profile]) : byDefault;
    const values = args.filter((word) => {
      const name = /^-D([\w.-]+)=/.exec(word)?.[1];
      return name && !dynamic.includes(word) && suites.some(({ text }) => text.includes(`\${${name}}`));
    });
    const flags = [...(profile ? [`-P${profile.textAt("id")}`] : []), ...values];
    return flags.length > 0 ? fact(flags, evidence) : null;
  });
}
