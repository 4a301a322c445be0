import type { Setting } from "./git-config.ts";

export interface GitHubRepository {
  readonly owner: string;
  readonly name: string;
}

const URL_FORM = /^(https?|git|ssh|git\+ssh|ssh\+git):\/\/(?:[^/]*@)?([^/:@]+)(?::\d*)?\/(.*)$/is;
const SCP_FORM = /^(?:[^/@:]*@)?([^/:@]+):\/?(.*)$/s;
const GITHUB_HOST = /^(?:www\.|ssh\.)?github\.com$/i;
/** The customary names for a second account's entry in ssh's config: `github.com-work`, `github-work`. */
const GITHUB_SSH_ALIAS = /^github(?:\.com)?(?:[-_][\w-]+)?$/i;
const OWNER_AND_NAME = /^([a-z\d][\w-]{0,38})\/(?!\.{1,2}$)([\w.-]{1,100})$/i;
const LONGEST_URL = 2000;

/** The path in a remote's URL, if its host is github.com. */
function pathOnGitHub(url: string): string | null {
  if (url.length > LONGEST_URL) return null;
  const [scheme, host = "", path] = URL_FORM.exec(url)?.slice(1) ?? ["ssh", ...SCP_FORM.exec(url)?.slice(1) ?? []];
  return GITHUB_HOST.test(host) || (/ssh/i.test(scheme) && GITHUB_SSH_ALIAS.test(host)) ? path : null;
}

/** `origin` if it is on GitHub, else the first remote that is; or why there is none. The URL is never repeated. */
export function findGitHubRepository(settings: readonly Setting[]): GitHubRepository | { readonly reason: string } {
  const remotes = settings.filter(([key]) => key.startsWith("remote.") && key.endsWith(".url"));
  const [path] = [...remotes.filter(([key]) => key === "remote.origin.url"), ...remotes]
    .flatMap(([, url]) => pathOnGitHub(url) ?? []);
  if (path === undefined) return { reason: "there is no GitHub remote" };
  const [, owner, name] = OWNER_AND_NAME.exec(path.replace(/\/$/, "").replace(/\.git$/, "")) ?? [];
  return name ? { owner, name } : { reason: "the GitHub remote has no valid owner and name" };
}
