// Projects for the sources that no unit builds.
import { familyOf, stackOf, STACKS } from "../catalog/stacks.ts";
import { firstOf, groupBy, maxBy } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import { basename, depthOf, isWithin } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { ECOSYSTEMS } from "../ecosystems/all.ts";
import type { Project } from "../ecosystems/ecosystem.ts";
import { none, UNIT_WITHOUT_MANIFEST } from "../ecosystems/none.ts";
import { isMadeFor } from "./builds.ts";
import { languageByName } from "./file-language.ts";
import { BYTES_TELL_AT, bytesOf, isInBindingsFolder } from "./measures.ts";
import { mainLanguageOf } from "./project.ts";
import type { Tally } from "./sources.ts";

interface Loose {
  readonly family: StackId;
  readonly stack: StackId;
  readonly sources: Tally;
}

/** Loose sources are a part of the product unless another family has this many times their code. */
const DWARFED_AT = 2;
/** A helper language is the product only with this many times the files of any other. */
const HELPER_LEADS_AT = 3;

const EXTENSION_BUILDS = [
  { file: "setup.py", sign: "ext_modules" },
  { file: "pyproject.toml", sign: "ext-modules" },
  { file: "binding.gyp", sign: "sources" },
  { file: "Rakefile", sign: "ExtensionTask" },
];

/** A source file in one of the places that show its stack without a manifest. */
function customarySignal({ family, sources }: Loose): string | null {
  return firstOf(STACKS.filter(({ id, looseIn }) => looseIn && familyOf(id) === family), (stack) => {
    const isThere = (path: string): boolean =>
      (stack.looseIn ?? []).some((folder) => folder === "." ? depthOf(path) === 1 : isWithin(folder, path));
    const isOwn = (path: string): boolean => languageByName(basename(path))?.language === stack;
    return sources.samples?.find((path) => isThere(path) && isOwn(path));
  });
}

/** Browser scripts with no package.json are nearly always the assets of something else. */
function isHelper({ stack }: Loose): boolean {
  return stackOf(stack).use === "helper" || stack === "javascript";
}

/** Whether the package at the top compiles the C in the repository, and its tests are the only ones that the C has. */
function isExtension(repo: Repo, { family, sources }: Loose, products: readonly Project[]): boolean {
  return family === "c" && sources.tests === 0 &&
    products.some((host) => host.path === "." && host.sources.tests > 0) &&
    EXTENSION_BUILDS.some(({ file, sign }) => repo.has(file) && repo.text(file)?.includes(sign));
}

function codeIn(all: readonly Pick<Project, "sources">[]): number {
  return all.reduce((sum, { sources }) => sum + sources.code, 0);
}

/** Whether a helper language outweighs the largest other language, which may be a manifest with no code. */
function isMoreThanHelper(repo: Repo, { sources }: Loose, largest: readonly Pick<Project, "sources">[]): boolean {
  const { code, tests } = sources;
  const otherCode = codeIn(largest);
  // A new package with a script or two is not a shell project.
  if (otherCode === 0) return largest.length === 0 || tests > 0 || code > HELPER_LEADS_AT;
  if (code * DWARFED_AT < otherCode) return false;
  const [bytes, otherBytes] = [bytesOf(repo, [{ sources }]), bytesOf(repo, largest)];
  // Many short plug-ins do not outweigh a program in a few long files.
  const isFarMore = code + Math.min(tests, code) > (otherCode + 1) * HELPER_LEADS_AT && bytes >= otherBytes;
  return isFarMore || bytes > otherBytes * BYTES_TELL_AT;
}

/** The loose sources that are large enough, beside the rest, to be taken for the product or a part of it. */
function substantial(repo: Repo, candidates: readonly Loose[], products: readonly Project[]): Loose[] {
  const built = groupBy(products.filter((project) => !isInBindingsFolder(project)), ({ stack }) => familyOf(stack));
  const withCode = candidates.filter(({ stack, sources }) => sources.code > 0 && stackOf(stack).use !== "content");
  const languages = [...built.values(), ...withCode.filter((loose) => !isHelper(loose)).map((loose) => [loose])];
  const largest = maxBy(languages, codeIn) ?? [];
  const mostLoose = withCode.reduce((most, { sources }) => Math.max(most, sources.code), 0);
  return withCode.filter((loose) => {
    const { code } = loose.sources;
    const kin = built.get(loose.family);
    // A C project that only Make builds often holds a library or a tool with a build of its own.
    if (kin && (loose.family !== "c" || code <= codeIn(kin) * DWARFED_AT)) return false;
    if (!isHelper(loose)) return code * DWARFED_AT >= codeIn(largest);
    if (loose.stack === "javascript" && products.length > 0) return false;
    return code * DWARFED_AT >= mostLoose && isMoreThanHelper(repo, loose, largest);
  });
}

/** With no product in sight, whatever there is stands in: tests, then content, then uncounted scripts and examples. */
function lastResort(candidates: readonly Loose[], hasProjects: boolean): Loose[] {
  const isContent = ({ stack }: Loose): boolean => stackOf(stack).use === "content";
  const counted = candidates.filter(({ sources }) => sources.code + sources.tests > 0);
  const tiers = hasProjects ? [counted.filter((loose) => !stackOf(loose.stack).use)] : [
    counted.filter((loose) => !isContent(loose)),
    candidates.filter((loose) => !stackOf(loose.stack).use),
    counted,
    candidates.filter((loose) => !isContent(loose)),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}

async function toLooseProject(repo: Repo, loose: Loose): Promise<Project> {
  const { family, stack, sources } = loose;
  const file = customarySignal(loose) ?? sources.samples?.[0] ?? sources.stray?.path as string;
  const placed = { path: ".", stack, role: "product", signals: [{ file }], sources } as const;
  for (const ecosystem of ECOSYSTEMS.filter((entry) => isMadeFor(entry, family))) {
    const unit = await ecosystem.withoutManifest?.(repo, sources);
    if (unit) return { ...placed, ecosystem: ecosystem.id, unit };
  }
  return { ...placed, ecosystem: none.id, unit: { ...UNIT_WITHOUT_MANIFEST } };
}

/** `built` are the projects that have a manifest. Helper scripts and assets beside them make no project. */
export function looseProjects(
  repo: Repo,
  tallies: ReadonlyMap<StackId, Tally>,
  built: readonly Project[],
): Promise<Project[]> {
  const candidates = [...tallies].flatMap(([family, sources]) => {
    const stack = mainLanguageOf(sources);
    return stack ? [{ family, stack, sources }] : [];
  });
  const products = built.filter(({ role }) => role === "product");
  const large = substantial(repo, candidates.filter((loose) => !isExtension(repo, loose, products)), products);
  const shown = candidates.filter((loose) =>
    large.includes(loose) || (!products.some(({ stack }) => familyOf(stack) === loose.family) && customarySignal(loose))
  );
  const chosen = shown.length + products.length > 0 ? shown : lastResort(candidates, built.length > 0);
  return Promise.all(chosen.map((loose) => toLooseProject(repo, loose)));
}
