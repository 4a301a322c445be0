// The words that a register's headings and remarks are weighed by. A remark that has no topic and some word from none
// of these lists is unclear, and approves nothing.

/** They say that something is in use. */
// deno-fmt-ignore
export const APPROVING: ReadonlySet<string> = new Set([
  "adopt", "adopted", "approved", "allowed", "permitted", "accepted", "chosen", "selected", "required", "preferred",
  "recommended", "standard", "use", "used", "using", "active", "current", "supported", "yes", "ok", "keep", "allowlist",
  "whitelist", "mandatory", "official", "stable",
]);

/** They outweigh even "is adopted". */
// deno-fmt-ignore
export const REFUSING: ReadonlySet<string> = new Set([
  "rejected", "forbidden", "banned", "ban", "bans", "prohibited", "disallowed", "unapproved", "denied", "declined",
  "blocked", "vetoed", "discouraged", "avoid", "avoided", "blocklist", "blocklisted", "blacklist", "blacklisted",
  "denylist", "denylisted", "banlist", "block list", "black list", "deny list", "off limits", "no go", "hold",
  "deprecated", "obsolete", "outdated", "retired", "retiring", "removed", "replaced", "superseded", "dropped",
  "abandoned", "discontinued", "decommissioned", "sunset", "sunsetted", "sunsetting", "phased", "phasing", "phase out",
  "eol", "end of life", "unused", "unsupported", "revoked", "withdrawn", "proposed", "pending", "undecided",
  "under evaluation", "under review", "under discussion", "under consideration", "no longer", "anymore", "we used to",
]);

/** Before an approving word, or with nothing after them, they refuse. Elsewhere they hedge. */
// deno-fmt-ignore
export const NEGATING: ReadonlySet<string> = new Set([
  "not", "no", "false", "nobody", "never", "none", "cannot", "dont", "stop", "stopped", "nor", "neither",
]);

/** They put a name in the past, the future or in doubt, unless its own sentence says that it is adopted. */
// deno-fmt-ignore
export const HEDGING: ReadonlySet<string> = new Set([
  "will", "would", "could", "might", "may", "should", "maybe", "perhaps", "possibly", "possible", "potential",
  "probably", "if", "unless", "until", "once", "whether", "was", "were", "had", "being", "tbd", "tbc", "todo", "future",
  "later", "soon", "someday", "eventually", "upcoming", "planned", "plan", "plans", "planning", "roadmap", "backlog",
  "wishlist", "idea", "ideas", "candidate", "candidates", "option", "options", "alternative", "alternatives",
  "consider", "considered", "considering", "evaluate", "evaluated", "evaluating", "evaluation", "assess", "assessing",
  "trial", "trialing", "trialling", "try", "trying", "tried", "experimental", "experiment", "experimenting",
  "exploring", "investigate", "investigating", "spike", "poc", "prototype", "pilot", "proposal", "suggested",
  "requested", "awaiting", "needs", "requires", "tentative", "provisional", "temporary", "temporarily", "vs", "versus",
  "instead", "prefer", "legacy", "old", "former", "formerly", "previous", "previously", "past", "historical",
  "archived", "frozen", "inactive", "unmaintained", "excluded", "restricted", "exception", "except", "remove",
  "removing", "removal", "delete", "deletion", "deprecate", "deprecation", "replace", "replacing", "replacement",
  "migrate", "migrating", "retire", "dropping", "uninstall", "away", "out", "rid", "risk", "risks", "debt", "harmful",
  "too", "bad", "unsafe", "insecure", "vulnerable", "risky", "broken", "unwanted",
]);

/** They say nothing either way. */
// deno-fmt-ignore
export const FILLING: ReadonlySet<string> = new Set([
  "a", "an", "the", "and", "or", "of", "in", "on", "at", "by", "to", "for", "as", "with", "via", "plus", "from", "is",
  "are", "be", "been", "has", "have", "must", "it", "its", "this", "that", "these", "those", "we", "our", "all", "both",
  "only", "also", "each", "following", "below", "here", "other", "others", "more", "misc", "miscellaneous", "general",
  "main", "primary", "key", "core", "common", "shared", "base", "basic", "essential", "additional", "related", "major",
  "minor", "internal", "external", "third", "party", "direct", "peer", "optional", "default", "latest", "lts", "pinned",
  "locked", "configured", "version", "versions", "name", "names", "since", "because", "so", "which", "library",
  "libraries", "lib", "libs", "package", "packages", "dependency", "dependencies", "deps", "dep", "module", "modules",
  "tool", "tools", "tooling", "technology", "technologies", "tech", "stack", "what", "rely", "mit", "apache", "bsd",
  "isc", "software", "choice", "choices", "list", "overview", "summary", "note", "notes", "project", "repo",
  "repository", "code", "support", "rationale", "reason", "why",
]);

/** What a technology may be for. A plural or an -ing form counts too. */
// deno-fmt-ignore
export const TOPICS: ReadonlySet<string> = new Set([
  "accessibility", "a11y", "admin", "agent", "ai", "analysis", "analytics", "android", "animation", "api", "app",
  "application", "architecture", "archive", "argument", "assertion", "asset", "async", "audio", "auth",
  "authentication", "authorization", "automation", "backend", "background", "batch", "benchmark", "billing", "binding",
  "blog", "bot", "broker", "browser", "build", "bundle", "bundler", "cache", "calendar", "cd", "cdn", "changelog",
  "chart", "chat", "check", "checker", "ci", "class", "cli", "client", "cloud", "cms", "collection", "color", "colour",
  "command", "commit", "communication", "compiler", "component", "compression", "concurrency", "config",
  "configuration", "container", "content", "conversion", "cookie", "cors", "coverage", "cron", "crypto", "cryptography",
  "css", "csv", "dashboard", "data", "database", "date", "datetime", "db", "debug", "decimal", "delivery", "deploy",
  "deployment", "design", "desktop", "dev", "developer", "development", "devops", "diagram", "doc", "document",
  "documentation", "dom", "domain", "driver", "e2e", "editor", "email", "embedding", "encoding", "encryption", "end",
  "engine", "env", "environment", "error", "event", "excel", "export", "feature", "fetch", "file", "filesystem",
  "fixture", "flag", "font", "form", "format", "formatter", "framework", "front", "frontend", "game", "gateway",
  "generation", "generator", "geo", "git", "graph", "graphics", "graphql", "grid", "grpc", "gui", "hash", "header",
  "helper", "hook", "host", "html", "http", "i18n", "icon", "id", "identifier", "identity", "image", "import", "index",
  "inference", "infra", "infrastructure", "injection", "input", "integration", "interface", "internationalization",
  "ios", "job", "js", "json", "jwt", "language", "layout", "learning", "lint", "linter", "llm", "localization", "log",
  "logger", "logging", "login", "mail", "management", "manager", "map", "mapper", "mapping", "markdown", "markup",
  "math", "media", "message", "metric", "middleware", "migration", "ml", "mobile", "mock", "model", "money", "monitor",
  "monorepo", "native", "navigation", "network", "notification", "oauth", "observability", "operations",
  "orchestration", "orm", "output", "packaging", "parse", "parser", "password", "payment", "pdf", "performance",
  "persistence", "pipeline", "platform", "plugin", "polyfill", "presentation", "process", "production", "programming",
  "prompt", "protocol", "proxy", "qa", "quality", "query", "queries", "queue", "rag", "rate", "realtime", "release",
  "render", "report", "request", "rest", "retry", "route", "router", "rpc", "runner", "runtime", "scaffold", "schedule",
  "scheduler", "schema", "scrape", "script", "sdk", "search", "secret", "security", "seo", "serialization", "server",
  "serverless", "service", "session", "shell", "site", "socket", "sql", "ssr", "state", "static", "storage", "store",
  "stream", "string", "style", "table", "task", "telemetry", "template", "terminal", "test", "text", "theme", "time",
  "timezone", "token", "toolchain", "trace", "transpiler", "transport", "type", "typography", "ui", "unit", "upload",
  "url", "util", "utility", "utilities", "uuid", "ux", "validate", "validation", "validator", "variable", "vector",
  "versioning", "video", "view", "visualization", "web", "webhook", "website", "websocket", "widget", "worker",
  "workflow", "workspace", "xml", "yaml",
]);

/** Any sign that is neither here nor below is unclear. */
// deno-fmt-ignore
export const APPROVING_SIGNS: ReadonlySet<string> = new Set([
  "✅", "✔", "✓", "☑", "🟢", "👍", "[x]", ":white_check_mark:", ":heavy_check_mark:", ":+1:",
]);

/** An empty box is one of them. */
// deno-fmt-ignore
export const REFUSING_SIGNS: ReadonlySet<string> = new Set([
  "❌", "✗", "✘", "✖", "✕", "❎", "☒", "☐", "⬜", "🚫", "⛔", "🛑", "🔴", "🟠", "🟡", "👎", "🗑", "💀", "☠", "⚠", "🚧",
  "⏳", "⏸", "❓", "❔", "[ ]", "[]", "[-]", "[~]", "[?]", ":x:", ":no_entry:", ":no_entry_sign:", ":warning:",
  ":-1:",
]);
