export type AutomationEcosystem = "node" | "python" | "jvm" | "dotnet";

/** What shows a tool. Lists are space-separated, and a closing `*` matches any ending of a package's name. */
export interface Signals {
  readonly id: string;
  readonly name: string;
  readonly ecosystem: AutomationEcosystem;
  /** Its own packages. The first that is declared gives the version. */
  readonly packages?: string;
  /** Packages that are released with it, under the same version number. */
  readonly companions?: string;
  /** Packages that may bring it with them. Their versions say nothing about it. */
  readonly wrappers?: string;
  /** Names of the files that show it. */
  readonly files?: RegExp;
  /** Code that proves its use. A match must begin outside comments and strings. */
  readonly imports?: RegExp;
  /** Code that shows its use only where a package or a file has already named it. */
  readonly habits?: RegExp;
}

export interface Framework extends Signals {
  readonly profile: string;
  /** The framework underneath it, which its users import as well. */
  readonly builtOn?: string;
  /** The framework that it is only a plug-in for, and that is not worth naming beside it. */
  readonly includes?: string;
  /** Frameworks that its keyword libraries import. They count against it only when tests of their own do. */
  readonly hosts?: string;
  /** Set when its tests are not written in the ecosystem's language. */
  readonly language?: string;
}

/** An `import` or `require` of one of these modules, or of a path inside one. */
export function nodeImport(modules: string): RegExp {
  return new RegExp(String.raw`\b(?:from|import|require)[\s(]{0,8}["'](?:npm:)?(?:${modules})["'/@]`);
}

export function pythonImport(modules: string): RegExp {
  return new RegExp(String.raw`\b(?:from|import)[ \t]+(?:${modules})\b`);
}

/** In order of precedence. */
export const AUTOMATION_FRAMEWORKS: readonly Framework[] = [
  {
    id: "playwright",
    name: "Playwright",
    ecosystem: "node",
    profile: "gavel-playwright",
    packages: "@playwright/test playwright",
    companions: "playwright-chromium playwright-firefox playwright-webkit @playwright/experimental-ct-*",
    wrappers: "playwright-core playwright-bdd jest-playwright-preset @serenity-js/playwright* @nx/playwright",
    files: /^playwright(?:[.-][\w.-]{1,40})?\.config\.[cm]?[jt]s$/,
    imports: nodeImport(String.raw`@playwright/(?:test|experimental-ct-\w+)|playwright(?:-[a-z]+)?`),
    habits: /\basync \(\{ ?page\b|\bpage\.(?:goto|locator|getBy[A-Z]\w+)\(/,
  },
  {
    id: "appium-dotnet",
    name: "Appium (C#)",
    ecosystem: "dotnet",
    profile: "gavel-appium",
    packages: "Appium.WebDriver",
    wrappers: "Aquality.Appium.*",
    imports: /\b(?:OpenQA\.Selenium|Aquality)\.Appium\b/,
    habits: /\b(?:Appium|Android|IOS|Windows)Driver\b/,
    builtOn: "selenium-dotnet",
  },
  {
    id: "playwright-dotnet",
    name: "Playwright.NET",
    ecosystem: "dotnet",
    profile: "gavel-playwright",
    packages: "Microsoft.Playwright",
    companions: "Microsoft.Playwright.NUnit Microsoft.Playwright.MSTest* Microsoft.Playwright.Xunit*",
    wrappers: "Microsoft.Playwright.* TUnit.Playwright",
    imports: /\bMicrosoft\.Playwright\b/,
    habits: /\b(?:IPage|ILocator|IPlaywright|PageTest)\b/,
  },
  {
    id: "appium-python",
    name: "Appium (Python)",
    ecosystem: "python",
    profile: "gavel-appium",
    packages: "appium-python-client",
    imports: pythonImport("appium"),
    builtOn: "selenium-python",
  },
  {
    id: "selenium-python",
    name: "Selenium (Python)",
    ecosystem: "python",
    profile: "gavel-selenium",
    packages: "selenium",
    wrappers: "seleniumbase selene pytest-selenium selenium-wire splinter pytest-splinter webdriver-manager",
    imports: pythonImport("selenium|seleniumbase|seleniumwire|selene"),
    habits: /\.find_elements?(?:_by_\w+)?\(|\bfrom splinter\b/,
  },
  {
    id: "appium-java",
    name: "Appium (Java/Kotlin)",
    ecosystem: "jvm",
    profile: "gavel-appium-java",
    packages: "io.appium:java-client",
    wrappers: "com.codeborne:selenide-appium",
    imports: /\b(?:io|com\.codeborne\.selenide)\.appium\./,
    builtOn: "selenium-java",
  },
  {
    id: "playwright-java",
    name: "Playwright (Java)",
    ecosystem: "jvm",
    profile: "gavel-playwright",
    packages: "com.microsoft.playwright:playwright",
    imports: /\bcom\.microsoft\.playwright\./,
  },
  {
    id: "selenium-java",
    name: "Selenium (Java)",
    ecosystem: "jvm",
    profile: "gavel-selenium",
    packages: "org.seleniumhq.selenium:selenium-java",
    companions: "org.seleniumhq.selenium:selenium-*",
    wrappers: "org.seleniumhq.selenium:* com.codeborne:selenide* net.serenity-bdd:* io.github.bonigarcia:*",
    imports: /\b(?:org\.openqa\.selenium|com\.codeborne\.selenide)\./,
    habits: /\bnet\.(?:serenitybdd|thucydides)\.(?:core\.pages|screenplay\.(?:targets|actions|ui))\./,
  },
  {
    id: "selenium-dotnet",
    name: "Selenium (C#)",
    ecosystem: "dotnet",
    profile: "gavel-selenium",
    packages: "Selenium.WebDriver",
    companions: "Selenium.Support",
    wrappers: "Selenium.* DotNetSeleniumExtras.* Aquality.Selenium* Atata* WebDriverManager",
    imports: /\bOpenQA\.Selenium\b(?!\.Appium)/,
    habits: /\bIWeb(?:Driver|Element)\b|\busing (?:Atata|Aquality\.Selenium)\b/,
  },
  {
    id: "cypress",
    name: "Cypress",
    ecosystem: "node",
    profile: "gavel-cypress",
    packages: "cypress",
    wrappers: "@vue/cli-plugin-e2e-cypress @nx/cypress @nrwl/cypress @cypress/* cypress-* @badeball/cypress-*",
    files: /^cypress(?:[.-][\w.-]{1,40})?\.config\.[cm]?[jt]s$|^cypress\.json$/,
    habits: /\bcy\s{0,40}\.(?:visit|get|contains|request|intercept|mount|xpath|findBy\w+)\(/,
  },
  {
    id: "webdriverio",
    name: "WebdriverIO",
    ecosystem: "node",
    profile: "gavel-webdriverio",
    packages: "webdriverio",
    companions: "@wdio/cli @wdio/local-runner",
    wrappers: "@wdio/* wdio-*",
    files: /^wdio(?:[.-][\w.-]{1,60})?\.conf(?:ig)?\.[cm]?[jt]s$/,
    imports: nodeImport("webdriverio|@wdio/globals"),
    habits: /\bbrowser\.(?:url|pause|waitUntil|getTitle|getUrl)\(|\b(?:await|return) \$\$?\(/,
  },
  {
    id: "selenium-node",
    name: "Selenium (Node)",
    ecosystem: "node",
    profile: "gavel-selenium",
    packages: "selenium-webdriver",
    imports: nodeImport("selenium-webdriver"),
  },
  {
    id: "pytest-playwright",
    name: "pytest-playwright",
    ecosystem: "python",
    profile: "gavel-playwright",
    packages: "pytest-playwright",
    companions: "pytest-playwright-asyncio",
    habits: /\b(?:from|import) playwright\b|\bdef test\w{0,200}\((?:[^()]{0,200}[ ,])?page\b/,
    builtOn: "playwright-python",
    includes: "playwright-python",
  },
  {
    id: "playwright-python",
    name: "Playwright (Python)",
    ecosystem: "python",
    profile: "gavel-playwright",
    packages: "playwright",
    imports: pythonImport("playwright"),
  },
  {
    id: "robot",
    name: "Robot Framework",
    ecosystem: "python",
    profile: "gavel-robot",
    packages: "robotframework",
    wrappers: "robotframework-* rpaframework",
    files: /.\.robot$/,
    habits: /\*{3} ?(?:[Tt]est [Cc]ases?|TEST CASES?|[Tt]asks?)\b/,
    hosts: "selenium-python appium-python playwright-python",
    language: "robot",
  },
];
