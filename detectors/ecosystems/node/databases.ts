// What the configuration of Knex, Prisma, TypeORM, Sequelize and Drizzle says about migrations and engines.
import { type Fact, fact } from "../../core/facts.ts";
import { nameMatcher } from "../../core/glob.ts";
import { basename, child, depthOf, dirname, join } from "../../core/paths.ts";
import type { Repo } from "../../core/repo.ts";
import { roleOfName } from "../../core/roles.ts";
import { type ConfigValue, readJsConfig } from "../../formats/js-config.ts";
import { citeOffset, withoutComments } from "../../formats/source-code.ts";
import { ownDependency, type Package } from "./package.ts";

interface DatabaseTool {
  readonly dependencies: readonly string[];
  readonly files: readonly string[];
  /** The migration folders that a configuration names, relative to the scanned folder. */
  folders(config: ConfigValue, pkg: Package): Fact<string>[];
  /** The folder it uses, beside its configuration, when that names none. */
  readonly defaultFolder?: string;
  /** The property that names the engine. */
  readonly engineKey?: string;
}

const ENGINES: readonly [RegExp, string][] = [
  [/^(?:pg|postgres(?:ql)?)$/, "postgres"],
  [/^(?:mysql2?|mariadb)$/, "mysql"],
  [/^(?:(?:better-)?sqlite3?|turso)$/, "sqlite"],
  [/^mongodb$/, "mongodb"],
  [/^(?:mssql|sqlserver)$/, "sqlserver"],
];
const SEARCH_DEPTH = 4;

function pathsIn(values: readonly (ConfigValue | null)[], base: string): Fact<string>[] {
  return values.flatMap((value) => value?.path ? [fact(join(base, value.path), value.evidence)] : []);
}

/** TypeORM lists globs, often of compiled files; new migrations go beside their sources. */
function typeormFolders(config: ConfigValue, pkg: Package): Fact<string>[] {
  const globs = config.all("migrations").flatMap((value) => {
    const base = value.text.includes("__dirname") ? dirname(config.file) : pkg.path;
    const written = /\b(?:join|resolve)\(/.test(value.text) ? [value.path ?? ""] : value.strings;
    return written.filter((glob) => glob.includes("*")).map((glob) => {
      const folder = glob.replace(/^\$\{__dirname\}/, "").split("*")[0].replace(/^\/+/, "");
      return fact(join(base, folder.replace(/^(?:\.\/)?(?:dist|build)\/(?:src\/)?/, "src/")), value.evidence);
    });
  });
  return [
    ...pathsIn(config.all("migrationsDir"), pkg.path),
    ...globs.filter(({ value }) => !/(?:^|\/)(?:src|\.)$/.test(value) && value !== pkg.path),
  ];
}

const TOOLS: readonly DatabaseTool[] = [
  {
    dependencies: ["knex"],
    files: ["knexfile.*"],
    folders: (config) => pathsIn(config.all("migrations").map((value) => value.get("directory")), dirname(config.file)),
    defaultFolder: "migrations",
  },
  {
    dependencies: ["prisma", "@prisma/client"],
    files: ["prisma.config.*"],
    folders: (config) => pathsIn([config.get("migrations")?.get("path") ?? null], dirname(config.file)),
  },
  {
    dependencies: ["prisma", "@prisma/client"],
    files: ["schema.prisma"],
    folders: () => [],
    defaultFolder: "migrations",
  },
  {
    dependencies: ["typeorm"],
    files: ["ormconfig.*", "*data-source.*", "*datasource.*", "*dataSource.*", "typeorm.config.*"],
    folders: typeormFolders,
    engineKey: "type",
  },
  {
    dependencies: ["sequelize", "sequelize-cli"],
    files: [".sequelizerc"],
    folders: (config) => pathsIn([config.get("migrations-path")], dirname(config.file)),
    defaultFolder: "migrations",
  },
  {
    dependencies: ["drizzle-kit", "drizzle-orm"],
    files: ["drizzle.config.*"],
    folders: (config, pkg) => pathsIn([config.get("out")], pkg.path),
    defaultFolder: "drizzle",
    engineKey: "dialect",
  },
];

function configsOf(repo: Repo, pkg: Package): [DatabaseTool, ConfigValue][] {
  const isOwn = (folder: string): boolean =>
    depthOf(folder) - depthOf(pkg.path) <= SEARCH_DEPTH && roleOfName(basename(folder)) === "product" &&
    !repo.has(child(folder, "package.json"));
  return TOOLS.filter(({ dependencies }) => dependencies.some((name) => ownDependency(pkg, name))).flatMap(
    (tool) => {
      const matchers = tool.files.map(nameMatcher);
      const files = [...repo.filesUnder(pkg.path, isOwn)].filter((file) =>
        matchers.some((fits) => fits(basename(file)))
      );
      return files.slice(0, 3).map((file): [DatabaseTool, ConfigValue] => [tool, readJsConfig(repo, file)]);
    },
  );
}

export function migrationFolders(repo: Repo, pkg: Package): Fact<string>[] {
  const configs = configsOf(repo, pkg);
  const defaults = configs.flatMap(([{ defaultFolder }, { file }]) =>
    defaultFolder ? [fact(join(dirname(file), defaultFolder), { file })] : []
  );
  return [
    ...configs.flatMap(([tool, config]) => tool.folders(config, pkg)),
    ...defaults.filter(({ value }) => repo.hasFolder(value)),
  ];
}

/** Engines that only the configuration names: Prisma and Drizzle need no driver of their own. */
export function configuredEngines(repo: Repo, pkg: Package): Fact<string>[] {
  const named = configsOf(repo, pkg).flatMap(([{ engineKey }, config]) => {
    if (!config.file.endsWith(".prisma")) {
      return (engineKey ? config.all(engineKey) : []).flatMap(({ strings, evidence }) =>
        strings.map((name) => fact(name, evidence))
      );
    }
    const text = withoutComments(repo.text(config.file) ?? "", "slash");
    return [...text.matchAll(/\bprovider\s*=\s*"(\w+)"/g)].map((match) =>
      fact(match[1], citeOffset(config.file, text, match.index))
    );
  });
  return named.flatMap(({ value, evidence }) =>
    ENGINES.filter(([pattern]) => pattern.test(value)).map(([, id]) => fact(id, evidence))
  );
}
