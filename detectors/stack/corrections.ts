// Where the answers of .stackprint.json apply: one answer everywhere, at the top and for the project that it stands for.
import type { Toolchain } from "../commands/toolchain.ts";
import type { Caution, Conventions } from "../commands/workbench.ts";
import { fact } from "../core/facts.ts";
import type { Context, Project } from "../ecosystems/ecosystem.ts";
import { overriddenProjectIn } from "../projects/analysis.ts";
import { COMMAND_ANSWERS, LIST_DETAILS, type Overrides, TEXT_DETAILS } from "../projects/overrides.ts";
import type { Lead } from "./lead.ts";

export interface TestDetails extends Conventions {
  /** What follows the one-file command. */
  readonly takes: string;
  readonly cautions: readonly Caution[];
}

/** What the top level takes from the lead project, and so shares with it. */
const SHARED_KEYS = [
  "package_manager",
  "test_runner",
  "runtimes",
  "test_needs",
  ...COMMAND_ANSWERS,
  ...TEXT_DETAILS,
  ...LIST_DETAILS,
] as const;

function ownOverrides({ projects: byFolder }: Overrides, { projects }: Context, project: Project): Overrides {
  const own = byFolder?.get(project.path);
  return own && overriddenProjectIn(projects, project.path) === project ? own : {};
}

/** The project whose answer for a key stands at the top. */
function sourceOf({ project, tested, testedByFile }: Lead, key: typeof SHARED_KEYS[number]): Project {
  if (key === "test_cmd" || key === "test_needs" || key === "test_runner") return tested;
  return key.startsWith("test_") || key === "setup_files" ? testedByFile : project;
}

export function overridesAtTop(written: Overrides, context: Context, lead: Lead | null): Overrides {
  const ofLead = (lead ? SHARED_KEYS : []).flatMap((key) => {
    const set = ownOverrides(written, context, sourceOf(lead as Lead, key))[key];
    return set ? [[key, set]] : [];
  });
  return { ...Object.fromEntries(ofLead), ...written };
}

export function overridesOfProject(
  written: Overrides,
  context: Context,
  lead: Lead | null,
  project: Project,
): Overrides {
  const ofTop = SHARED_KEYS.filter((key) =>
    written[key] && lead && [lead.project, sourceOf(lead, key)].includes(project)
  );
  return { ...Object.fromEntries(ofTop.map((key) => [key, written[key]])), ...ownOverrides(written, context, project) };
}

/** A command that is set by hand takes a file, unless the runner is known to take something else. */
export function takenByOneFileCommand({ testOneTakes }: Toolchain, overrides: Overrides): string {
  const isOwnWay = !overrides.test_single_cmd || (testOneTakes?.includes("folder") && !overrides.test_runner);
  return overrides.test_single_takes?.value ?? (isOwnWay ? testOneTakes : null) ?? "<file>";
}

export function correctedDetails(
  toolchain: Toolchain,
  testPatterns: Conventions["testPatterns"],
  overrides: Overrides,
): TestDetails {
  const { test_environment: environment } = overrides;
  const isOutdated = ({ isAboutInstall }: Caution): boolean =>
    (isAboutInstall
      ? overrides.package_manager ?? overrides.install_cmd
      : overrides.test_runner ?? overrides.test_cmd) !==
      undefined;
  return {
    takes: takenByOneFileCommand(toolchain, overrides),
    cautions: (toolchain.cautions ?? []).filter((caution) => !isOutdated(caution)),
    testPatterns: overrides.test_patterns ?? testPatterns,
    setupFiles: overrides.setup_files ?? toolchain.setupFiles,
    configFiles: toolchain.configFiles,
    testEnvironment: !environment
      ? toolchain.testEnvironment
      : environment.value
      ? fact(environment.value, environment.evidence)
      : null,
  };
}
