import { expect, test } from "bun:test";
import { csproj, gavel, gradle, node, PLAYWRIGHT_SPEC, SELENIUM_JAVA } from "../../support/automation.ts";

const playwright = (files, more = "") => ({
  "package.json": node(`@playwright/test ${more}`.trim()),
  "e2e/a.spec.ts": PLAYWRIGHT_SPEC,
  ...files,
});
const java = (files, ...more) => ({
  "build.gradle": gradle(SELENIUM_JAVA, ...more),
  "src/test/java/LoginPage.java":
    "import org.openqa.selenium.WebDriver;\nclass LoginPage { LoginPage(WebDriver driver) {} }",
  ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`src/test/java/${name}.java`, text])),
});
const LOGIN = "export class LoginPage {\n  constructor(private page: Page) {}\n}\n";
const PICO = "io.cucumber:cucumber-picocontainer:7.0.0";

test.each([
  ["class", "a class that takes the page", playwright({ "pages/login.ts": LOGIN })],
  [
    "class",
    "a class of locators under any name",
    playwright({ "e2e/lib/header.ts": "class Header { a = this.p.locator('a'); b = this.p.getByRole('b'); }" }),
  ],
  [
    "class",
    "classes handed out by fixtures",
    playwright({
      "e2e/login.ts": LOGIN,
      "e2e/pages/index.ts": "export const test = base.extend({ login: ({ page }, use) => use(new LoginPage(page)) });",
    }),
  ],
  [
    "class",
    "a container that the pages do not use",
    playwright({ "e2e/login.ts": LOGIN, "e2e/b.spec.ts": "new LoginPage(page);" }, "inversify"),
  ],
  [
    "class",
    "a class that keeps the page and has one locator",
    playwright({
      "e2e/support/cart.ts": "class Cart { constructor(readonly page: Page) {} a = this.page.locator('a'); }",
    }),
  ],
  [
    "class",
    "a class with one @FindBy field",
    {
      "build.gradle": gradle(SELENIUM_JAVA),
      "src/main/java/Login.java": 'class Login { @FindBy(id = "a") WebElement a; }',
    },
  ],
  [
    "functional",
    "a mixin among the pages that touches no browser itself",
    playwright({ "pages/nav.ts": "export function withNav(Base) { return class extends Base {}; }" }),
  ],
  [
    "functional",
    "a function that composes others over the page",
    playwright({ "pages/login.js": "export function LoginPage(page) { return { ...header(page) }; }" }),
  ],
  [
    "functional",
    "functions in a folder of mixins",
    playwright({ "mixins/nav.ts": "export function nav(page: Page) { return { home: () => page.goto('/') }; }" }),
  ],
  [
    "none",
    "a Razor page with global usings",
    { "A.csproj": csproj("Selenium.WebDriver"), "Pages/Index.cshtml.cs": "class IndexPage : PageModel {}" },
  ],
  ["class", "a mark in a comment", playwright({ "e2e/login.ts": `// @injectable()\n${LOGIN}` })],
  [
    "functional",
    "exported functions",
    playwright({ "pages/login.ts": "export async function logIn(page: Page) { await page.fill('a', 'b'); }" }),
  ],
  [
    "functional",
    "an object of locators",
    playwright({ "e2e/login.page.js": "module.exports = { user: (page) => page.locator('a') };" }),
  ],
  [
    "functional",
    "a factory",
    playwright({
      "e2e/model.ts": "export const createLoginPage = (page) => ({ a: page.locator('a'), b: page.locator('b') });",
    }),
  ],
  [
    "functional",
    "mixins over a base class",
    playwright({
      "e2e/pages/base.ts": LOGIN,
      "e2e/mixins/nav.ts": "export const withNav = (Base) => class extends Base { a = this.page.locator('a'); };",
    }),
  ],
  ["di", "a marked class", playwright({ "e2e/login.ts": `@injectable()\n${LOGIN}` })],
  [
    "di",
    "a registration",
    playwright({ "e2e/login.ts": LOGIN, "e2e/container.ts": "container.register({ login: asClass(LoginPage) });" }),
  ],
  [
    "none",
    "a class in a comment or a string",
    playwright({ "e2e/pages/login.ts": `/* ${LOGIN} */\nconst sample = \`${LOGIN}\`;` }),
  ],
  [
    "none",
    "general helpers",
    playwright({
      "e2e/helpers.ts": "export function openPage(page) { page.locator('a'); page.locator('b'); }\nclass WaitHelper {}",
    }),
  ],
  [
    "none",
    "the application's pages",
    playwright({
      "src/pages/home.ts": "export class HomePage {}",
      "src/pages/list.page.ts": `import { Component } from "@angular/core";\n${LOGIN}`,
      "src/pages/about.tsx": "export default function AboutPage() {}",
    }),
  ],
  ["none", "an example's pages", playwright({ "examples/pages/login.ts": LOGIN })],
  [
    "class",
    "steps that construct their pages",
    java(
      { Steps: "class Steps { Steps(World world) { page = new LoginPage(world.driver); } @Given void a() {} }" },
      PICO,
    ),
  ],
  [
    "di",
    "steps that are given their pages",
    java({ Steps: "class Steps { Steps(LoginPage page) {} @Given void a() {} }" }),
  ],
  ["di", "a container, and no page constructed by hand", java({}, PICO)],
  ["di", "an injected field", java({ ATest: "class ATest { @Autowired\n private LoginPage page; }" })],
  ["none", "a test class named after a page", {
    "A.csproj": csproj("Microsoft.Playwright"),
    "HomePage.cs": "class HomePage : PageTest { [Test] void A() => Page.Locator(); }",
  }],
  ["none", "a script with a main method", {
    "Demo.java": 'import org.openqa.selenium.By;\nclass Demo { static void main() { By.id("a"); By.id("b"); } }',
  }],
  [
    "none",
    "a class that is given its locators",
    playwright({ "e2e/actions.ts": "class Actions { a(s) { this.p.locator(s); this.p.locator(s); } }" }),
  ],
  [
    "class",
    "a container that hands out only a factory",
    java({
      PageFactory: "class PageFactory { WebDriver driver; }",
      Steps: "class Steps { Steps(PageFactory pages) {} @Given void a() {} }",
    }),
  ],
  [
    "class",
    "selectors in a top-level page folder",
    playwright({
      "pages/login.js": "class LoginPage { user = '#user'; }",
      "pages/index.js": "export default function Home() {}",
    }),
  ],
  ["class", "a page beside its test", {
    "test_a.py": "import selenium\nclass LoginPage:\n    def __init__(self, driver): pass\ndef test_a(): pass\n",
  }],
  ["functional", "a module of functions", {
    "requirements.txt": "selenium\n",
    "pages/login.py": "def log_in(driver):\n    driver.find_element()\n",
  }],
])("the pattern is %s for %s", async (pattern, _, files) => {
  expect((await gavel(files)).pom_pattern).toBe(pattern);
});

test("the page objects are cited by file and line", async () => {
  const { evidence } = await gavel(playwright({ "pages/login.ts": `// class OldPage {}\n\n${LOGIN}` }));
  expect(evidence.pom_pattern).toEqual([{ file: "pages/login.ts", line: 3 }]);
});
