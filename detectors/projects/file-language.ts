// Which language a file is written in.
import { type Language, LANGUAGES } from "../catalog/languages.ts";
import type { StackId } from "../core/manifest.ts";
import { once, oncePer } from "../core/memo.ts";
import { basename, child } from "../core/paths.ts";
import type { Repo } from "../core/repo.ts";
import { decodeText } from "../core/text.ts";

export interface FileLanguage {
  readonly language: Language;
  readonly family: StackId;
  /** A header or a component, which fits any language of the family. */
  readonly isShared: boolean;
}

const LARGEST_FILE_SAMPLED = 2 ** 20;
const BYTES_SAMPLED = 4096;
const FILES_SAMPLED = 5;

const ownFileOf = oncePer((language: Language): FileLanguage => (
  { language, family: language.family ?? language.id, isShared: false }
));

const byEndingOrName = once(() =>
  new Map(LANGUAGES.flatMap((language) => {
    const own = ownFileOf(language);
    const shared = { ...own, isShared: true };
    return [
      ...[...language.endings, ...language.fileNames ?? []].map((key) => [key, own] as const),
      ...(language.sharedEndings ?? []).map((key) => [key, shared] as const),
    ];
  }))
);

/** The part of a file's name that tells its language: the ending, or the whole of a name that has none. */
export function languageKey(name: string): string {
  const dot = name.lastIndexOf(".");
  if (dot <= 0) return name;
  // HCL is many tools' syntax, and only the longer ending or the whole name says whose.
  return name.endsWith(".hcl") ? name.slice(Math.max(0, name.lastIndexOf(".", dot - 1))) : name.slice(dot);
}

export function languageByName(name: string): FileLanguage | null {
  return byEndingOrName().get(languageKey(name)) ?? null;
}

/** The start of a file, or "" if it cannot be had cheaply. A sample is no reason for a note. */
function headOf(repo: Repo, path: string): string {
  const info = repo.info(path);
  if (info?.kind !== "file" || info.size > LARGEST_FILE_SAMPLED) return "";
  try {
    return decodeText(repo.source.read(path).subarray(0, BYTES_SAMPLED));
  } catch {
    return "";
  }
}

export function languageByShebang(repo: Repo, path: string): FileLanguage | null {
  const [line] = headOf(repo, path).split("\n", 1);
  if (!line.startsWith("#!")) return null;
  const program = line.slice(2).trim().split(/\s+/).map(basename)
    .find((word) => word !== "env" && !word.startsWith("-") && !word.includes("="));
  const [unversioned] = (program ?? "").split(/\d/, 1);
  const language = LANGUAGES.find(({ interpreters }) => interpreters?.includes(unversioned));
  return language ? ownFileOf(language) : null;
}

/** Gives the language for a `languageKey`. An ending that several use is settled, once, by reading a few such files. */
export function languageFinder(repo: Repo): (key: string) => FileLanguage | null {
  const claimants = LANGUAGES.filter(({ claims }) => claims);
  const contested = new Map(claimants.map(({ claims }) => {
    const ending = claims?.ending as string;
    return [ending, once(() => claimantOf(repo, ending, claimants))];
  }));
  return (key) => contested.get(key)?.() ?? byEndingOrName().get(key) ?? null;
}

function claimantOf(repo: Repo, ending: string, claimants: readonly Language[]): FileLanguage | null {
  const paths: string[] = [];
  for (const { path, files } of repo.folders) {
    for (const name of files) if (name.endsWith(ending)) paths.push(child(path, name));
  }
  const step = Math.ceil(paths.length / FILES_SAMPLED);
  const heads = paths.filter((_, index) => index % step === 0).map((path) => headOf(repo, path));
  const claimant = claimants.find(({ claims }) =>
    claims?.ending === ending && heads.filter((head) => claims.sign.test(head)).length * 2 > heads.length
  );
  return claimant ? ownFileOf(claimant) : null;
}
