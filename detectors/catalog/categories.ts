import type { Technology } from "./technology.ts";

/** A section of tech-stack.md. `name` is the heading that a new one gets. */
export interface Category extends Technology {
  /** Headings, and values of --category, that mean it. */
  readonly heading?: RegExp;
  /** Package names that belong to it in any ecosystem. */
  readonly pattern?: RegExp;
  /** The skill that keeps the section, when assess-stack may only read it. */
  readonly owner?: string;
  /** A project may well have nothing of the kind, so it is never reported as open. */
  readonly isOptional?: boolean;
  /** What the person called it, which may be the very heading of a section. */
  readonly askedAs?: string;
}

// deno-fmt-ignore
export const OWNED_CATEGORIES: readonly Category[] = [
  { id: "testing", name: "Testing", owner: "/pair-capability-assess-testing", heading: /\b(?:test(?:s|ing)?|e2e|qa)\b/i,
    pattern: /(?:^|[@/:._-])(?:tests?|testing|testcontainers|jest|vitest|mocha|chai|sinon|karma|jasmine|cypress|playwright|pytest|rspec|junit\d?|mock(?:s|ito|k|ery)?|faker(?:php)?|coverage|cucumber|selenium|appium|wdio|espresso|enzyme)(?:$|[/:._-])/i,
    packages: {
      node: ["supertest", "nock", "msw", "jsdom", "happy-dom", "c8", "nyc", "istanbul*", "fast-check", "webdriverio", "chromedriver", "geckodriver", "axe-core", "@axe-core/*", "@stryker-mutator/*", "should", "expect", "expect-type", "power-assert", "proxyquire", "testdouble", "tsd", "detox", "nightwatch", "testcafe", "qunit", "coveralls", "codecov", "allure-*", "mochawesome*", "mongodb-memory-server"],
      python: ["hypothesis", "tox", "tox-*", "nox", "factory-boy", "freezegun", "time-machine", "responses", "respx", "moto", "vcrpy", "nose", "nose2", "coveralls", "codecov", "allure-*", "webdriver-manager", "model-bakery", "parameterized"],
      go: ["github.com/stretchr/testify", "github.com/onsi/*", "github.com/google/go-cmp", "gotest.tools*", "github.com/DATA-DOG/go-sqlmock", "go.uber.org/goleak"],
      rust: ["proptest", "quickcheck", "mockall", "rstest", "insta", "assert_cmd", "pretty_assertions", "wiremock", "trybuild"],
      ruby: ["capybara*", "factory_bot*", "webmock", "vcr", "simplecov*", "shoulda*", "database_cleaner*", "timecop", "cuprite"],
      php: ["phpunit/*", "pestphp/*", "behat/*", "codeception/*", "phpspec/*", "laravel/dusk", "infection/infection", "symfony/browser-kit"],
      jvm: ["org.assertj:*", "org.hamcrest:*", "io.rest-assured:*", "io.kotest:*", "org.robolectric:*", "org.jacoco*", "org.awaitility:*", "org.wiremock:*", "io.qameta.allure*", "com.google.truth:*", "org.apache.maven.plugins:maven-surefire-plugin", "org.apache.maven.plugins:maven-failsafe-plugin"],
      dotnet: ["Moq*", "NSubstitute*", "FluentAssertions*", "Shouldly", "coverlet.*", "AutoFixture*", "Bogus", "FakeItEasy", "SpecFlow*", "Reqnroll*", "NUnit*", "Allure.*"],
      elixir: ["mox", "ex_machina", "excoveralls", "wallaby", "stream_data"], dart: ["mocktail", "patrol"] } },
  { id: "ai", name: "AI", owner: "/pair-capability-assess-ai", heading: /\b(?:ai|llms?|ml|artificial intelligence|machine learning)\b/i,
    pattern: /(?:^|[@/:._-])(?:ai|openai|anthropic|langchain(?:4j|go|rb)?|langgraph|llamaindex|ollama|huggingface|mistralai|genai|generativeai|llm|modelcontextprotocol|tiktoken|tensorflow|semantickernel)(?:$|[/:._-])/i,
    packages: {
      node: ["groq-sdk", "replicate", "langsmith", "@mastra/*", "@xenova/transformers"],
      python: ["transformers", "sentence-transformers", "torch", "torchvision", "keras", "llama-index*", "llama-cpp-python", "litellm", "cohere", "groq", "crewai", "dspy", "instructor", "langsmith", "mcp", "vllm"] } },
];

/** In the order of a new register. */
// deno-fmt-ignore
export const CORE_CATEGORIES: readonly Category[] = [
  { id: "language", name: "Language", heading: /\blanguages?\b/i },
  { id: "framework", name: "Framework", heading: /\bframeworks?\b/i, packages: { node: ["react-dom", "@angular/*", "@nestjs/*"] } },
  { id: "runtime", name: "Runtime", heading: /\bruntimes?\b/i },
  { id: "database", name: "Database", heading: /\b(?:databases?|db|orms?|persistence|storage)\b/i },
  { id: "package-manager", name: "Package manager", heading: /\bpackage[ -]manage/i },
  { id: "monorepo", name: "Monorepo tooling", heading: /\b(?:monorepo|workspaces?)\b/i, packages: { node: ["turbo", "nx", "@nx/*", "@nrwl/*", "lerna", "@microsoft/rush", "@moonrepo/cli", "syncpack"], dart: ["melos"] } },
  { id: "core-libraries", name: "Core libraries", heading: /\bcore[ -]lib|^\W*(?:(?:key|other|shared) )?(?:librar(?:y|ies)|dependencies|utilities)\W*$/i },
  { id: "cli", name: "CLI tooling", heading: /\b(?:cli|command[ -]line)\b/i, isOptional: true, packages: {
    node: ["commander", "yargs", "cac", "meow", "citty", "@oclif/*", "chalk", "picocolors", "ora", "inquirer", "@inquirer/*", "@clack/*", "prompts"], python: ["click", "typer", "rich"], go: ["github.com/spf13/cobra", "github.com/urfave/cli*"],
    rust: ["clap"], ruby: ["thor"], jvm: ["info.picocli:*"], dotnet: ["System.CommandLine", "Spectre.Console*"] } },
  { id: "docs", name: "Markdown and docs", heading: /\b(?:markdown|docs|documentation)\b/i, isOptional: true, packages: {
    node: ["markdown-it", "marked", "remark", "remark-*", "rehype-*", "unified", "typedoc", "vitepress", "@docusaurus/*", "fumadocs-*"], python: ["sphinx", "sphinx-*", "sphinxcontrib-*", "mkdocs", "mkdocs-*"], ruby: ["yard"], elixir: ["ex_doc"] } },
  { id: "bundling", name: "Bundling", heading: /\b(?:bundl\w*|build|packaging)\b/i, packages: {
    node: ["vite", "vite-plugin-*", "@vitejs/*", "webpack", "webpack-*", "rollup", "rollup-plugin-*", "@rollup/*", "esbuild", "parcel", "tsup", "tsdown", "unbuild", "rolldown", "@rspack/*", "@swc/*", "@babel/*", "@vercel/ncc"], python: ["build", "hatchling", "setuptools", "wheel", "pyinstaller", "maturin"] } },
  { id: "linting", name: "Linting and formatting", heading: /\b(?:lint\w*|format\w*|code quality)\b/i, pattern: /(?:^|[@/-])(?:eslint|prettier|stylelint|markdownlint)(?:$|[/-])/ },
  { id: "git-hooks", name: "Git hooks", heading: /\bhooks?\b/i, isOptional: true, packages: { node: ["husky", "lefthook", "lint-staged", "simple-git-hooks", "@commitlint/*"], python: ["pre-commit"], ruby: ["overcommit"] } },
  { id: "release", name: "Release management", heading: /\b(?:releases?|versioning)\b/i, packages: {
    node: ["@changesets/*", "semantic-release", "@semantic-release/*", "release-it", "standard-version", "bumpp", "np"], python: ["twine", "bump2version", "bump-my-version", "towncrier", "commitizen", "python-semantic-release"] } },
];

export const CATEGORIES: readonly Category[] = [...OWNED_CATEGORIES, ...CORE_CATEGORIES];

export function categoryOf(id: string): Category {
  return CATEGORIES.find((category) => category.id === id) as Category;
}

/** The category that a person names; one that the catalog lacks gets a section of its own. */
export function categoryNamed(name: string): Category {
  const known = CATEGORIES.find(({ id, heading }) => id === name || heading?.test(name));
  return { id: name, name, ...known, askedAs: name };
}
