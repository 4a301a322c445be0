import { nameOf } from "../../../detectors/catalog/match.ts";
import { STACKS } from "../../../detectors/catalog/stacks.ts";
import { printCommand } from "../../../detectors/core/command.ts";
import { compareText, groupBy, unique } from "../../../detectors/core/lists.ts";
import { child, segmentsOf } from "../../../detectors/core/paths.ts";
import type { Project } from "../../../detectors/ecosystems/ecosystem.ts";
import { sizeOf } from "../../../detectors/projects/find.ts";
import type { DetectedStack } from "../../../detectors/stack/detect.ts";
import { toolchainOf } from "../../../detectors/stack/toolchain.ts";
import { code, table } from "../markdown-text.ts";

const MOST_ROWS = 12;

export function printedCommand({ context }: DetectedStack, project: Project, kind: "install" | "test"): string | null {
  const choice = toolchainOf(context, project)[kind];
  return choice ? printCommand(choice.value) : null;
}

/** The folder that a group of projects shares, when they have to be grouped. */
function groupFolder({ path }: Project): string {
  return segmentsOf(path).length > 1 ? segmentsOf(path)[0] : ".";
}

/** One command for the whole group, with the project's folder or name as a variable, if most of them agree. */
function sharedCommand(stack: DetectedStack, group: readonly Project[], kind: "install" | "test"): string {
  const forms = group.flatMap((project) => {
    const text = printedCommand(stack, project, kind);
    if (!text || group.length === 1) return text ?? [];
    const { path, unit: { name } } = project;
    return text.split(" ").map((word) => {
      if (word.replace(/^\.\//, "") === path || word.startsWith(`./${path}/`)) return word.replace(path, "<folder>");
      if (word.startsWith(`:${path.replaceAll("/", ":")}:`)) return `:<module>${word.slice(word.lastIndexOf(":"))}`;
      return word === name ? "<name>" : word;
    }).join(" ");
  });
  if (forms.length === 0) return "none";
  if (unique(forms).length > 1) return "varies";
  return code(forms[0]) + (forms.length < group.length ? ` (${forms.length} of them)` : "");
}

function groupRow(stack: DetectedStack, group: readonly Project[]): string[] {
  const [first] = group;
  return [
    group.length === 1 ? code(first.path) : `${code(child(groupFolder(first), "*"))} (${group.length})`,
    unique(group.map((project) => nameOf(STACKS, project.stack))).join(", "),
    sharedCommand(stack, group, "install"),
    sharedCommand(stack, group, "test"),
  ];
}

/** A row for each project of the product, grouped by folder when there are many; nothing for a single project. */
export function projectTable(stack: DetectedStack): string[] {
  const products = stack.context.projects.filter(({ role }) => role === "product");
  if (products.length < 2) return [];
  const keyOf = (project: Project): unknown =>
    products.length <= MOST_ROWS || project.path === "." ? project : `${project.ecosystem} ${groupFolder(project)}`;
  const groups = [...groupBy(products, keyOf).values()];
  const largest = groups.toSorted((a, b) => sizeOf(b) - sizeOf(a) || compareText(a[0].path, b[0].path)).slice(
    0,
    MOST_ROWS,
  );
  const unshown = groups.filter((group) => !largest.includes(group)).flat().length;
  return [
    ...table(
      ["Folder", "Stack", "Install", "Test"],
      groups.filter((group) => largest.includes(group)).map((group) => groupRow(stack, group)),
    ),
    "",
    `${unshown > 0 ? `${unshown} smaller projects are not shown. ` : ""}Commands run from this folder. ` +
    "`stack-detect --for <file>` prints the command for any one test file.",
  ];
}
