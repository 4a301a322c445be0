// What a repository's folders are for, and which project each belongs to.
import type { AutomationEcosystem } from "../catalog/automation.ts";
import { PAGE_FOLDER } from "../catalog/page-names.ts";
import { familyOf } from "../catalog/stacks.ts";
import { firstOf, groupBy } from "../core/lists.ts";
import type { StackId } from "../core/manifest.ts";
import { basename, dirname, selfAndParents } from "../core/paths.ts";
import { roleOfName } from "../core/roles.ts";
import type { Project } from "../ecosystems/ecosystem.ts";

export interface Place {
  /** In an example, a fixture or documentation: never evidence while there is other. */
  readonly aside: boolean;
  /** Under `src`, where `com/example` is a package like any other. */
  readonly inSourceRoot: boolean;
  readonly holdsTests: boolean;
  readonly holdsPages: boolean;
  /** Its path suggests tests that drive a browser or a device. */
  readonly endToEnd: boolean;
}

const TOP: Place = { aside: false, inSourceRoot: false, holdsTests: false, holdsPages: false, endToEnd: false };
const STEP_FOLDER = /^(?:steps?(?:[_-]?def\w*)?|glue|hooks|test[_-]?(?:cases|scripts|suites))$/i;

export const END_TO_END =
  /e2e|end.?to.?end|cypress|playwright|selenium|appium|wdio|driver|browser|acceptance|functional|smoke|ui.?test/i;

const FAMILIES: Readonly<Record<AutomationEcosystem, StackId>> = {
  node: "javascript",
  python: "python",
  jvm: "java",
  dotnet: "dotnet",
};

/** Goes by the language too, since a suite may have no manifest, or be built by another tool than the usual one. */
export function belongsTo(ecosystem: AutomationEcosystem, project: Project): boolean {
  return project.ecosystem === ecosystem || familyOf(project.stack) === FAMILIES[ecosystem];
}

export function isShowcase({ role }: Project): boolean {
  return role === "example" || role === "fixture";
}

export class Layout {
  readonly #projectsAt: Map<string, Project[]>;
  readonly #places = new Map<string, Place>([[".", TOP]]);

  constructor(projects: readonly Project[]) {
    this.#projectsAt = groupBy(projects, ({ path }) => path);
  }

  placeOf(folder: string): Place {
    let place = this.#places.get(folder);
    if (!place) this.#places.set(folder, place = this.#descend(this.placeOf(dirname(folder)), folder));
    return place;
  }

  /** The projects of an ecosystem at and above a folder, nearest first. */
  enclosing(ecosystem: AutomationEcosystem, folder: string): Project[] {
    return selfAndParents(folder).flatMap((path) =>
      this.#projectsAt.get(path)?.filter((project) => belongsTo(ecosystem, project)) ?? []
    );
  }

  /** The project that a file belongs to. */
  ownerOf(ecosystem: AutomationEcosystem, file: string): Project | null {
    return this.enclosing(ecosystem, dirname(file))[0] ?? null;
  }

  /** The nearest projects above a file, of whichever ecosystem. */
  nearestTo(file: string): Project[] {
    return firstOf(selfAndParents(dirname(file)), (path) => this.#projectsAt.get(path)) ?? [];
  }

  #descend(outer: Place, folder: string): Place {
    const name = basename(folder);
    const role = roleOfName(name);
    const projects = this.#projectsAt.get(folder);
    const isForShow = (role === "example" || role === "docs") && !outer.inSourceRoot && !outer.holdsTests;
    // A suite keeps its own set-up code directly in `fixtures`; sample trees lie further down.
    const isSampleTree = folder.includes("/") && roleOfName(basename(dirname(folder))) === "fixture";
    const holdsPages = outer.holdsPages || PAGE_FOLDER.test(name);
    return {
      aside: projects ? projects.every(isShowcase) : outer.aside || isForShow || (isSampleTree && !holdsPages),
      inSourceRoot: name === "src" || (outer.inSourceRoot && !projects),
      holdsTests: outer.holdsTests || role === "test" || STEP_FOLDER.test(name),
      holdsPages,
      endToEnd: outer.endToEnd || END_TO_END.test(name),
    };
  }
}
