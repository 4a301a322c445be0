// The customs by which page objects, and the containers that hand them out, are recognised in source.
// Every repetition is bounded or cannot restart inside itself, so that none goes quadratic on a long line.

function anyOf(patterns: readonly RegExp[], flags = ""): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}

/** Classes that are no page objects even with `Page` in their names. */
export const NEVER_PAGE_NAME = /^Test|Test(?:s|Case|Base)?$|Spec$|Step|Factory$|Manager$|Generator$|Exception$|Error$/;

/** Classes of set-up code and general helpers. */
export const HELPER_NAME =
  /(?:Hooks?|World|Runner|Listener|Reporter|Context|Extensions?|Fixtures?|Setup|Data)$|^Base(?:Class)?$|Driver|Config|Util|Helper/;

/** A class or a Kotlin object. Its name, if it has one, is the first group. */
export const CLASS = anyOf([
  /(?<![.:\w])(?:class|object(?= [A-Z]\w{0,80} ?[:{]))[ \t]+(?!extends\b)(\w{1,120})/,
  /\bclass(?= ?\{| extends\b)/,
], "g");

/** A JavaScript mixin, or a class composed of some. */
export const MIXIN = anyOf([
  /(?:\breturn|=>)\s{0,40}class\b[^{;]{0,80}\bextends\b/,
  /\bclass \w{1,120} extends \w{1,120}\(/,
  /\bapplyMixins\(|\bObject\.assign\(\w{1,120}\.prototype/,
], "g");

const EXPORTED = anyOf([
  /\bexport (?:default|(?:async )?function)\b/,
  /\bexport const \w[^=;\n]{0,200}= ?(?:async\b|function\b|[({]|\w{1,40} ?=>)/,
  /\bexports(?:\.\w{1,120})? ?=/,
], "g");

/** How a page's file offers functions instead of a class, by language. */
export const FUNCTIONS: Readonly<Record<string, RegExp | undefined>> = {
  typescript: EXPORTED,
  javascript: EXPORTED,
  python: /^(?:async )?def /gm,
  kotlin: /^fun /gm,
  robot: /\*{3} ?keywords?\b/gi,
};

/** An exported function or object that stands for a page, as against one that goes to it. */
export const PAGE_FACTORY =
  /\bexport (?:function|const) (?!go|open|visit|navigate|wait|get|new|setup)\w{1,120}(?:Page|Screen)\b/g;

/** A locator whose selector is written out. */
export const WRITTEN_LOCATOR = anyOf([
  /(?:[lL]ocator|\b[gG]et_?[bB]y_?\w{1,20}|By\.\w{1,20}|\bcy\.(?:get|contains|xpath)|\$x?)\(\s{0,40}@?["'`]/,
  /By\.\w{1,20}, ?["']|[@[]\w{0,20}Finds?By\(/,
], "g");

/** A class that is handed the page or the driver, or whose fields are filled with elements. */
export const HOLDS_BROWSER = anyOf([
  /\bconstructor\((?:(?:private|protected|public|readonly) ){1,2}page: Page\b|\bthis\.page = page\b/,
  /[@[]\w{0,20}Finds?By\(/,
], "g");

/** A function that is handed the page or the driver. */
export const TAKES_BROWSER = /\bfunction \w{1,120} ?\((?:page|driver|browser)[,):]/g;

/** Code that finds an element, or holds or drives a browser or a device. */
export const TOUCHES_BROWSER = anyOf([
  /[lL]ocator\w{0,20}\(|\b[gG]et_?[bB]y_?(?![iI]d\b)\w{1,20}\(\s{0,40}["'`]|\b(?:Appium|Mobile)?By\.\w|Finds?By\(/,
  /\b[fF]ind_?[eE]lement|\bcy\s{0,40}\.\w|\b(?:await|return) \$\$?\(|\bTarget\.the\(/,
  /\b(?:I?Web|Appium|Android|IOS|Selenide|Mobile)(?:Driver|Element)|\bI?Page _?page\b|\bpage: Page\b/,
  /\b(?:constructor|__init__)\s?\((?:[^()]{0,80}[ ,{])?(?:page|driver|browser)\b/,
  /\b(?:page|_?driver|browser)\.(?:goto|click|fill|type|get|url|waitFor\w{0,20})\(/,
], "g");

/** The application's own pages: components, views and models. */
export const APPLICATION_CODE = anyOf([
  /\bfrom ["'](?:@angular\/|@ionic\/|react["'-]|vue["']|lit["'])/,
  /\bfrom (?:wagtail|django\.(?:db|views))|\bimport androidx?\./,
  /\b(?:using Microsoft\.AspNetCore\.(?:Components|Mvc\.RazorPages)|import org\.springframework\.data)\b/,
  /: ?(?:PageModel|ContentPage|ComponentBase)\b/,
], "g");

/** A test or a step that is a method of a class. */
export const TEST_METHOD =
  /@(?:Test|Given|When|Then)\b|\[(?:Test|TestMethod|TestCase|Fact|Theory|Given|When|Then)\b|\bdef test\w{0,200}\(self/;

/** Tests and steps that are functions, fixtures, and scripts that run by themselves. */
export const SCENARIO_CODE = anyOf([
  /(?<![.\w])(?:it|test|describe|Given|When|Then)\(|\.extend[<(]/,
  /\bdef test_|@(?:given|when|then|step)\(|\b(?:void|Task) [mM]ain\(/,
], "g");

/** A class that only a container constructs. */
export const STEP_CLASS = /@(?:Given|When|Then|And)\b|\[Binding\b|\b(?:io\.cucumber|cucumber\.api)\.java/g;

/** A method's or constructor's name and parameters. */
export const SIGNATURE = /(?<!new )\b([A-Z]\w{0,120}|constructor) ?\(([^(){};]{1,2000})\)\s{0,200}[{:]/g;

/** Marks a class as made by a container, or a member as filled by one. */
export const INJECTION_MARK =
  /@(?:[iI]nject(?:able)?|autoInjectable|[sS]ingleton|Autowired|Component|Service|ScenarioScoped?|Lazy(?:Autowired|Component))\b|\[Inject\b/g;

/** Such a mark, and the declaration that follows it. */
export const MARKED_MEMBER = new RegExp(`(?:${INJECTION_MARK.source})([^;={}]{0,200})`, "g");

/** A call that registers a type with a container or asks for one. The type is the first group. */
export const CONTAINER_CALL =
  /\b(?:[rR]esolve|asClass|bind|getBean|getInstance|Get(?:Required)?Service|Add(?:Scoped|Transient|Singleton)|RegisterType(?:As)?|providers\.(?:Factory|Singleton)|(?:[cC]ontainer|injector)\.get)[<(]\s{0,40}(?:\w{1,80}, ?)?(\w{1,80})(?:[>,)]|\.class|::class)/g;

/** An object made by hand, or by a factory that is given its class. The type is one of the groups. */
export const CONSTRUCTION =
  /\bnew (\w{1,120})\(|(?:=|\breturn) ?([A-Z]\w{0,120})\(|\b([A-Z]\w{0,120})(?: \w{1,120} ?= ?new ?\(|\.class\b)/g;

/** Containers that construct classes which carry no mark. */
export const CONTAINERS = `io.cucumber:cucumber-picocontainer info.cukes:cucumber-picocontainer org.picocontainer:*
  io.cucumber:cucumber-spring io.cucumber:cucumber-guice com.google.inject:guice io.insert-koin:* awilix tsyringe
  inversify typedi dependency-injector injector punq lagom Autofac SpecFlow.Autofac Reqnroll.Autofac Ninject
  Reqnroll.Microsoft.Extensions.DependencyInjection SolidToken.SpecFlow.DependencyInjection Xunit.DependencyInjection`;
