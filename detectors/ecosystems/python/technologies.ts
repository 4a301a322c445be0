// What configuration shows and dependency names do not: linters, database engines, migration folders.
import { type Fact, fact } from "../../core/facts.ts";
import { child, dirname, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { citeOffset, withoutComments } from "../../formats/source-code.ts";
import { readIni } from "./ini.ts";
import type { Manifests } from "./manifests.ts";
import { findNear } from "./nearby.ts";

const CONFIGURED_TOOLS = ["ruff", "mypy", "pyright", "flake8", "pylint", "black", "isort"];

/** Names in Django's `ENGINE` and in database URLs. */
const ENGINES: readonly [RegExp, string][] = [
  [/^post(?:gres|gis)/, "postgres"],
  [/^(?:mysql|mariadb)/, "mysql"],
  [/^(?:sqlite|spatialite)/, "sqlite"],
];

function engineFacts(name: string, evidence: Fact<string>["evidence"]): Fact<string>[] {
  return ENGINES.filter(([pattern]) => pattern.test(name)).map(([, id]) => fact(id, evidence));
}

function djangoFacts(repo: Repo, manage: string): Fact<string>[] {
  const script = repo.text(manage) ?? "";
  const module = /DJANGO_SETTINGS_MODULE["'][\s,\]=]{1,40}["']([\w.]+)/.exec(script)?.[1];
  const path = join(dirname(manage), (module ?? "settings").replaceAll(".", "/"));
  const candidates = [`${path}.py`, `${dirname(path)}/base.py`, ...repo.namesIn(path).map((name) => child(path, name))];
  const engines = candidates.filter((file) => file.endsWith(".py") && repo.has(file)).flatMap((file) => {
    const text = withoutComments(repo.text(file) ?? "", "hash");
    return [...text.matchAll(/\.db\.backends\.(\w+)/g)].flatMap((match) =>
      engineFacts(match[1], [citeOffset(file, text, match.index)])
    );
  });
  return [fact("django", { file: manage }), ...engines];
}

/** Linters and type checkers that have a section in a shared configuration file. */
function configuredTools(repo: Repo, { folder, pyproject }: Manifests): Fact<string>[] {
  const inis = ["setup.cfg", "tox.ini"].map((name) => readIni(repo, child(folder, name)));
  return CONFIGURED_TOOLS.flatMap((tool) => [
    ...(pyproject?.has("tool", tool) ? [fact(tool, pyproject.cite("tool", tool))] : []),
    ...inis.flatMap((ini) =>
      [tool, `tool:${tool}`].filter((section) => ini.has(section)).map((section) => fact(tool, ini.cite(section)))
    ),
  ]);
}

export function technologiesIn(repo: Repo, own: Manifests): Fact<string>[] {
  const { manage } = own;
  const alembic = readIni(repo, child(own.folder, "alembic.ini"));
  const drivers = own.sets.ofKind("main", "file", "pipfile").flatMap(({ requirements }) => requirements)
    .filter(({ name, scope }) => scope === "runtime" && /^(?:sqlalchemy|databases|tortoise-orm)$/.test(name));
  return [
    ...configuredTools(repo, own),
    ...(manage ? djangoFacts(repo, manage) : []),
    ...engineFacts(alembic.strings("alembic", "sqlalchemy.url")[0] ?? "", [alembic.cite("alembic", "sqlalchemy.url")]),
    ...drivers.flatMap(({ extras, evidence }) => extras.flatMap((extra) => engineFacts(extra, [evidence]))),
  ];
}

/** Alembic's `script_location`, from alembic.ini or pyproject.toml. */
export function migrationFoldersIn(repo: Repo, { folder, pyproject }: Manifests): Fact<string>[] {
  const ini = findNear(repo, folder, "alembic.ini");
  const places = [
    ...(ini ? [{ doc: readIni(repo, ini), path: ["alembic", "script_location"] }] : []),
    ...(pyproject ? [{ doc: pyproject, path: ["tool", "alembic", "script_location"] }] : []),
  ];
  return places.flatMap(({ doc, path }) =>
    doc.strings(...path).slice(0, 1).flatMap((written) => {
      const location = written.replace("%(here)s", ".").replace(":", "/");
      return [dirname(doc.file), folder, child(folder, "src")].map((base) => join(base, location))
        .filter((candidate) => repo.hasFolder(candidate)).map((found) => fact(found, doc.cite(...path)));
    })
  );
}
