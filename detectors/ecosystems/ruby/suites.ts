// Which runner each of a Ruby project's test files is written for, and how a runner is pointed at them.
import { hasRealFiles, type Plan } from "../../commands/plan.ts";
import type { Conventions } from "../../commands/workbench.ts";
import { fact } from "../../core/facts.ts";
import { groupBy, unique } from "../../core/lists.ts";
import { basename, child, dirname, isWithin, relative, segmentsOf } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfName } from "../../core/roles.ts";
import type { Project } from "../ecosystem.ts";
import { type Bundle, gemIn, isRailsApp } from "./bundle.ts";

const TEST_FILE = /^(?:test|spec|tc)_(?!helper).*\.rb$|_(?:test|spec)\.rb$/;
export const UNIT_RUNNERS = ["minitest", "test-unit", "rails"];
const HELPERS = ["spec/rails_helper.rb", "spec/spec_helper.rb", "test/test_helper.rb"];

export class Suites {
  readonly #folder: string;
  /** The id of the row that runs tests that are no specs. */
  readonly unitRunner: string;
  /** `bin/test` starts Rails' runner, as in a plugin that has no application of its own. */
  readonly hasTestScript: boolean;
  readonly #specRunner: string;
  /** Test files by the id of their row, the largest group first. */
  readonly byRunner: ReadonlyMap<string, readonly string[]>;

  constructor(readonly repo: Repo, project: Project, bundle: Bundle, hasMembers: boolean) {
    const folder = this.#folder = bundle.folder;
    const isDeclared = (gem: string): boolean => bundle.dependencies.some(({ name }) => name === gem);
    const isEngine = repo.find(folder, ["bin/rails"]) && repo.hasFolder(child(folder, "test/dummy"));
    const script = repo.find(folder, ["bin/test"]);
    this.hasTestScript = !isEngine && /rails\/plugin\/test|tools\/test["']/.test((script && repo.text(script)) ?? "");
    const helper = repo.find(folder, ["test/test_helper.rb", "test/helper.rb"]);
    const loadsTestUnit = /^require ["']test[/-]unit["']/m.test((helper && repo.text(helper)) ?? "");
    const plain = loadsTestUnit || (isDeclared("test-unit") && !isDeclared("minitest")) ? "test-unit" : "minitest";
    this.unitRunner = isRailsApp(repo, bundle) || isEngine || this.hasTestScript ? "rails" : plain;
    // Minitest has a `_spec.rb` style too, so the name alone does not tell.
    const isRspec = repo.find(folder, [".rspec"]) || gemIn(repo, bundle, "rspec*") || !gemIn(repo, bundle, "minitest*");
    this.#specRunner = isRspec ? "rspec" : plain;
    const named = project.sources.testFiles.filter((file) => TEST_FILE.test(basename(file)));
    const inOwnFolder = named.filter((file) => roleOfName(this.#topFolderOf(file)) === "test");
    // Beside a test folder or other gems, stray tests belong to some guide or tool.
    const files = inOwnFolder.length > 0 || hasMembers ? inOwnFolder : named;
    this.byRunner = new Map(
      [...groupBy(files, (file) => this.runnerOf(file))].sort(([, a], [, b]) => b.length - a.length),
    );
  }

  /** Null for a name that does not tell. */
  runnerOfName(file: string): string | null {
    return TEST_FILE.test(basename(file)) ? this.runnerOf(file) : null;
  }

  runnerOf(file: string): string {
    return file.endsWith("_spec.rb") ? this.#specRunner : this.unitRunner;
  }

  /** Those that `rails test` leaves out, and the rest. */
  railsTests(): { system: string[]; other: string[] } {
    const isSystem = (file: string): boolean => isWithin(child(this.#folder, "test/system"), file);
    const files = this.byRunner.get("rails") ?? [];
    return { system: files.filter(isSystem), other: files.filter((file) => !isSystem(file)) };
  }

  /** The folder directly in the project that holds a file, such as `test` or `spec`. */
  #topFolderOf(file: string): string {
    return segmentsOf(relative(this.#folder, dirname(file)))[0] ?? ".";
  }

  /** The pattern that a test file and its siblings fit. */
  #patternLike(file: string): string {
    const name = basename(file);
    const shape = /_(?:test|spec)\.rb$/.exec(name)?.[0].replace("_", "*_") ?? `${name.split("_")[0]}_*.rb`;
    return child(this.#topFolderOf(file), `**/${shape}`);
  }

  /** RSpec looks only in `spec` by itself. */
  forRspec(plan: Plan): Plan {
    const [sample] = this.byRunner.get("rspec") ?? [];
    const isElsewhere = sample && !plan.selection?.files.length && !this.repo.hasFolder(child(this.#folder, "spec"));
    return isElsewhere ? { ...plan, operands: [this.#topFolderOf(sample), ...plan.operands] } : plan;
  }

  /** Puts the library and the tests' helper on the load path. With no file to run, a line of Ruby loads them all. */
  forPlainRuby(plan: Plan): Plan | null {
    const { selection, tool, operands } = plan;
    const [sample] = this.byRunner.get(tool.id) ?? [];
    const file = selection && hasRealFiles(selection) ? selection.files[0] : sample;
    if (!file) return null;
    const given = plan.flags.map((group) => group.join(""));
    const flags = unique(["-Ilib", `-I${this.#topFolderOf(file)}`, ...given]).map((flag) => [flag]);
    if (selection?.files.length) return { ...plan, flags };
    const pattern = sample && this.#patternLike(sample);
    // The pattern goes into Ruby code, so a folder with any unusual character gets no command.
    if (!pattern || !/^[\w./*-]+$/.test(pattern)) return null;
    const loader = ["-e", `Dir["./${pattern}"].sort.each { |file| require file }`];
    return { ...plan, flags: [...flags, loader], operands: selection ? ["--", ...operands] : [] };
  }

  conventions(runner: string | undefined): Conventions {
    const present = (paths: readonly string[]): string[] =>
      paths.flatMap((path) => this.repo.find(this.#folder, [path]) ?? []);
    const [sample] = this.byRunner.get(runner ?? "") ?? [...this.byRunner.values()].flat();
    const helpers = present(HELPERS.filter((path) => !sample || path.startsWith(`${this.#topFolderOf(sample)}/`)));
    return {
      testPatterns: sample ? fact([child(this.#folder, this.#patternLike(sample))], { file: sample }) : null,
      setupFiles: helpers.length > 0 ? fact(helpers, helpers.map((file) => ({ file }))) : null,
      configFiles: present([".rspec", ".rubocop.yml"]),
    };
  }
}
