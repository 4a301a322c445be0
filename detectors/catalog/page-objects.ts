// The customs by which page objects, and the containers that hand them out, are recognised.

/** Folders that hold page objects. */
export const PAGE_FOLDER =
  /^(?:pages?|screens?|poms?|pos?)$|(?:page|screen)[_ -]?(?:objects?|models?|factory|class(?:es)?)|[a-z._-](?:pages|screens)$/i;

/** Names of page objects, and of their files less the extension. */
export const PAGE_NAME =
  /(?:^|[._-])(?:page|screen|po|pom)s?$|(?:Page|Screen|PO|POM)s?$|[Pp]age[_-]?(?:[Oo]bject|[Mm]odel)s?$|^(?:[Pp]age|[Ss]creen)(?:[A-Z_-])/;

/** Names of the classes around page objects: tests, steps, set-up and general helpers. */
export const NOT_PAGE_NAME =
  /^Test|Test(?:s|Case|Base)?$|Spec$|Step|Hooks?$|World$|Runner$|Listener$|Reporter$|Factory$|Manager$|Driver|Config|Context$|Util|Helper|Extensions?$|Exception$|Error$|Fixtures?$/;

/** Code that finds an element. */
export const LOCATES =
  /[lL]ocator\w{0,20}\(|\b[gG]et_?[bB]y_?\w{1,20}\(|\b(?:Appium|Mobile)?By\.\w|Find(?:s?By|All)\b|\b[fF]ind_?[eE]lement|\bcy\s{0,40}\.\w|\b(?:I?Web|Selenide|Mobile)Element|\b(?:await|return) \$\$?\(|\bTarget\.the\(/g;

/** Code that holds or drives a browser or a device. */
export const DRIVES =
  /\b(?:constructor|__init__)\s?\((?:[^()]{0,80}[ ,{])?(?:page|driver|browser)\b|\b(?:I?Web|Appium|Android|IOS)Driver\b|\bI?Page _?page\b|\bpage: Page\b|\b(?:page|_?driver|browser)\.(?:goto|click|fill|type|get|url|waitFor\w{0,20})\(/;

/** The application's own pages: components, views and models. */
export const APPLICATION_CODE =
  /\bfrom ["'](?:@angular\/|@ionic\/|react["'-]|vue["']|lit["'])|\bfrom (?:wagtail|django\.(?:db|views))|\bimport androidx?\./;

/** Tests, step definitions and hooks. */
export const TEST_CODE =
  /@(?:Test|Given|When|Then|given|when|then|step)\b|\[(?:Test|TestMethod|TestCase|Fact|Theory|Binding)\b|\bdef test_|(?<![.\w])(?:it|test|describe|Given|When|Then)\(/;

/** Classes that only a container constructs. */
export const STEP_CODE = /@(?:Given|When|Then|And)\b|\[Binding\b|\b(?:io\.cucumber|cucumber\.api)\.java/;

/** Marks a class as made by a container, or a member as filled by one. */
export const INJECTION_MARK =
  /@(?:[iI]nject(?:able)?|autoInjectable|[sS]ingleton|Autowired|Component|Service|Scenario(?:Scoped?)|Lazy(?:Autowired|Component))\b|\[Inject\b/;

/** A call that registers a type with a container or asks for one. The type is the first group. */
export const CONTAINER_CALL =
  /\b(?:[rR]esolve|asClass|bind|getBean|getInstance|Get(?:Required)?Service|Add(?:Scoped|Transient|Singleton)|RegisterType(?:As)?|providers\.(?:Factory|Singleton)|(?:[cC]ontainer|injector)\.get)[<(]\s{0,40}(?:\w{1,80}, ?)?(\w{1,80})(?:[>,)]|\.class|::class)/g;

/** Containers that construct classes which carry no mark. */
export const CONTAINERS = `io.cucumber:cucumber-picocontainer info.cukes:cucumber-picocontainer org.picocontainer:*
  io.cucumber:cucumber-spring io.cucumber:cucumber-guice com.google.inject:guice io.insert-koin:* awilix tsyringe
  inversify typedi dependency-injector injector punq lagom Autofac SpecFlow.Autofac Reqnroll.Autofac Ninject
  Reqnroll.Microsoft.Extensions.DependencyInjection SolidToken.SpecFlow.DependencyInjection Xunit.DependencyInjection`;
