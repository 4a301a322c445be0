// Which tools a PHP project installs, and how each is started.
import type { Plan } from "../../commands/plan.ts";
import type { Tool } from "../../commands/tool.ts";
import type { PresentTool } from "../../commands/workbench.ts";
import { pathArg } from "../../core/command.ts";
import type { Evidence } from "../../core/facts.ts";
import { firstOf } from "../../core/lists.ts";
import { child, dirname, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import type { Doc } from "../../formats/document.ts";
import { programAsWritten } from "../../tasks/calls.ts";
import type { Context } from "../ecosystem.ts";
import { packageIn } from "./composer.ts";
import { TOOLS } from "./tools.ts";

export const XML_CONFIGS = ["phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"];

/** Packages that bring a tool with them. A library has no lockfile to show that. */
// deno-fmt-ignore
const BROUGHT_BY = new Map([
  ["pest", ["pestphp/pest-plugin-laravel"]],
  ["phpunit", ["orchestra/testbench", "brianium/paratest", "yoast/phpunit-polyfills", "symfony/test-pack", "drupal/core-dev"]],
  ["phpcs", ["doctrine/coding-standard", "slevomat/coding-standard", "wp-coding-standards/wpcs", "drupal/coder", "drupal/core-dev", "cakephp/cakephp-codesniffer", "laminas/laminas-coding-standard", "mediawiki/mediawiki-codesniffer"]],
  ["phpstan", ["phpstan/phpstan", "drupal/core-dev", "szepeviktor/phpstan-wordpress"]],
]);

export function installs(repo: Repo, doc: Doc, { id, packages }: Tool): Evidence | null {
  const names = [...packages?.php ?? [], ...BROUGHT_BY.get(id) ?? []].filter((name) => !name.endsWith("*"));
  return firstOf(names, (name) => packageIn(repo, doc, name));
}

/** A program that Composer installed, wherever the project has it put them. */
export function installedPath(doc: Doc, program: string): string {
  const folder = dirname(doc.file);
  const vendor = doc.string("config", "vendor-dir") ?? "vendor";
  const bin = (doc.string("config", "bin-dir") ?? `${vendor}/bin`).replace("{$vendor-dir}", () => vendor);
  const path = pathArg(folder, join(folder, bin, program));
  return path.includes("/") ? path : `./${path}`;
}

/** Beside its own dependencies: what those bring, what CI starts from `vendor`, and a PHPUnit that is only configured. */
export function toolsOf(
  { repo, usage }: Context,
  doc: Doc,
  isMember: boolean,
  found: readonly PresentTool[],
): PresentTool[] {
  const folder = dirname(doc.file);
  return TOOLS.flatMap((tool): PresentTool[] => {
    const declared = found.filter((other) => other.tool === tool);
    if (declared.length > 0 || !tool.packages) return declared;
    const config = repo.find(folder, tool.files ?? []);
    const isCalled = (): boolean =>
      usage.ciCalls().some((call) =>
        call.cwd === folder && tool.programs?.includes(call.program) &&
        join(programAsWritten(call)) === join(installedPath(doc, call.program))
      );
    const isShown = config && ((tool.id === "phpunit" && !isMember) || isCalled());
    const evidence = installs(repo, doc, tool) ?? (isShown ? { file: config } : null);
    return evidence ? [{ tool, evidence, isConfigured: config !== null }] : [];
  });
}

export function isLaravelApp(repo: Repo, doc: Doc): boolean {
  return repo.has(child(dirname(doc.file), "artisan")) && doc.has("require", "laravel/framework");
}

/** The command comes from Collision, since its fourth version. */
function hasArtisanTest(repo: Repo, doc: Doc): boolean {
  return isLaravelApp(repo, doc) && packageIn(repo, doc, "nunomaduro/collision") !== null &&
    !/^\D*[1-3]\./.test(doc.string("require-dev", "nunomaduro/collision") ?? "");
}

/** Frameworks have their own way to start PHPUnit. A project that does not install it relies on the PATH. */
function phpunitStart(repo: Repo, doc: Doc, { tool, model }: Plan): string[] {
  if (repo.has(child(dirname(doc.file), "bin/phpunit"))) return ["php", "bin/phpunit"];
  const bringers = ["phpunit/phpunit", ...BROUGHT_BY.get("phpunit") ?? []];
  if (bringers.some((name) => packageIn(repo, doc, name))) return [installedPath(doc, "phpunit")];
  if (installs(repo, doc, tool)) return [installedPath(doc, "simple-phpunit")];
  const isOnPath = doc.entries("require-dev").length === 0 ||
    (model?.source === "ci" && model.run.leaf.via.length === 0 && programAsWritten(model.run.leaf) === "phpunit");
  return [isOnPath ? "phpunit" : installedPath(doc, "phpunit")];
}

/** The words that start a plan's program: as the project writes it, else from where Composer puts it. */
export function startOf(repo: Repo, doc: Doc, program: string, plan: Plan): string[] {
  if (program === "composer" || program === "php") return [program];
  if (program === "artisan") return ["php", program];
  const { model } = plan;
  const leaf = model?.run.leaf;
  const isXunit = program === "phpunit" || program === "pest";
  if (isXunit && (leaf ? leaf.program === "artisan" : hasArtisanTest(repo, doc))) return ["php", "artisan", "test"];
  const written = leaf?.program === program ? programAsWritten(leaf).replace(/^\.\/(?=.*\/)/, "") : "";
  // CI may have downloaded what it starts, and that is then not here.
  const isKept = /^[\w.][\w./-]*\/[\w.-]+$/.test(written) &&
    (model?.source === "task" || repo.has(join(dirname(doc.file), written)));
  const own = isKept
    ? [written]
    : program === "phpunit"
    ? phpunitStart(repo, doc, plan)
    : [installedPath(doc, program)];
  const php = leaf?.launchers.find(([word]) => word === "php");
  const isTuned = php && model?.source !== "ci" && php.length > 1 && !php.some((word) => /xdebug|pcov/.test(word));
  const path = own[own.length - 1];
  if (isTuned && path.includes("/")) return [...php, path];
  return isKept && php && repo.has(join(dirname(doc.file), path)) ? ["php", path] : own;
}
