// Xcode projects that XcodeGen writes from a project.yml, and that are not committed.
import { command } from "../../core/command.ts";
import { child, dirname } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { type Doc, stringsOf, valueAt } from "../../formats/document.ts";
import { readYaml } from "../../formats/yaml.ts";
import type { Unit } from "../ecosystem.ts";
import { describeXcode, podsIn } from "./application.ts";
import type { Offered } from "./schemes.ts";
import { type Platform, PLATFORM_NAMES } from "./testing.ts";

/** Other tools call their file project.yml too. */
const TARGET_TYPE = /^\s{1,16}type: *["']?(?:application|framework|bundle\.unit-test)\b/m;

/** A list of targets holds names, or tables with a name. */
function namesIn(list: unknown): string[] {
  return (Array.isArray(list) ? list : []).flatMap((item) => stringsOf(valueAt(item, "name") ?? item));
}

function schemesIn(doc: Doc, container: string): Offered[] {
  const targets = doc.entries("targets").map(([name]) => name);
  const typeOf = (target: string): string => doc.string("targets", target, "type") ?? "";
  const platformOf = (target: string): Platform => {
    const written = ["platform", "supportedDestinations"].flatMap((key) => doc.strings("targets", target, key));
    return PLATFORM_NAMES.find((name) => written.includes(name)) ?? "iOS";
  };
  const offer = (name: string, target: string, testTargets: string[], isShared: boolean): Offered => {
    const buildsApplication = typeOf(target) === "application";
    return { name, container, platform: platformOf(target), testTargets, isShared, buildsApplication };
  };
  const declared = doc.entries("schemes").map(([name, scheme]) => {
    const [[target = name] = []] = doc.entries("schemes", name, "build", "targets");
    return offer(name, target, namesIn(valueAt(scheme, "test", "targets")), true);
  });
  // A target with several platforms becomes several, under other names.
  const products = targets.filter((name) =>
    !typeOf(name).includes("test") && !doc.has("schemes", name) && doc.strings("targets", name, "platform").length < 2
  );
  const unitTests = targets.filter((name) => typeOf(name) === "bundle.unit-test");
  const ofTargets = products.map((name) =>
    doc.has("targets", name, "scheme")
      ? offer(name, name, namesIn(doc.get("targets", name, "scheme", "testTargets")), true)
      : offer(name, name, unitTests.filter((target) => target.startsWith(name)), false)
  );
  return [...declared, ...ofTargets];
}

export function readSpec(repo: Repo, file: string): Unit | null {
  if (!TARGET_TYPE.test(repo.text(file) ?? "")) return null;
  const [doc, path] = [readYaml(repo, file), dirname(file)];
  const name = doc.string("name");
  if (!name) return null;
  const container = child(path, `${name}.${repo.has(child(path, "Podfile")) ? "xcworkspace" : "xcodeproj"}`);
  const build = { schemes: () => schemesIn(doc, container), generating: command(path, ["xcodegen", "generate"]) };
  return {
    path,
    name,
    manifests: [file],
    dependencies: podsIn(repo, path),
    describe: (context, project) => describeXcode(context, project, build),
  };
}
