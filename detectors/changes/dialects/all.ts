import { LANGUAGES } from "../../catalog/languages.ts";
import { oncePerKey } from "../../core/memo.ts";
import { extension } from "../../core/paths.ts";
import { languageByName } from "../../projects/file-language.ts";
import { dart } from "./dart.ts";
import type { Dialect } from "./dialect.ts";
import { go } from "./go.ts";
import { javascript } from "./javascript.ts";
import { dotnet, elixir, jvm, php } from "./namespaces.ts";
import { otherDialect } from "./others.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";

const DIALECTS: readonly Dialect[] = [javascript, python, go, rust, ruby, php, jvm, dotnet, elixir, dart];

const ofFamily = oncePerKey((id) =>
  otherDialect(
    LANGUAGES.filter((language) => (language.family ?? language.id) === id)
      .flatMap(({ endings, sharedEndings = [] }) => [...endings, ...sharedEndings]),
  )
);

const byEnding = oncePerKey((ending) =>
  DIALECTS.find(({ endings }) => endings.includes(ending)) ?? ofFamily(languageByName(`file${ending}`)?.family ?? "")
);

export function dialectOf(path: string): Dialect {
  return byEnding(extension(path));
}
