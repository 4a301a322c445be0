import type { Tool } from "../../commands/tool.ts";

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "maven", name: "Maven", category: "package-manager", programs: ["mvn", "mvnw"] },
  { id: "gradle", name: "Gradle", category: "package-manager", programs: ["gradle", "gradlew"] },
  { id: "cucumber", name: "Cucumber", category: "test-runner", packages: { jvm: ["io.cucumber:*", "info.cukes:*"] }, endToEnd: true },
  { id: "kotest", name: "Kotest", category: "test-runner", packages: { jvm: ["io.kotest:kotest-runner*", "io.kotest:kotest-framework*"] } },
  { id: "spock", name: "Spock", category: "test-runner", packages: { jvm: ["org.spockframework:*"] } },
  { id: "testng", name: "TestNG", category: "test-runner", packages: { jvm: ["org.testng:testng", "io.cucumber:cucumber-testng"] }, files: ["testng.xml"] },
  { id: "junit", name: "JUnit", category: "test-runner", packages: { jvm: ["junit:junit", "org.junit:*", "org.junit.*", "org.springframework.boot:spring-boot-starter-test", "io.quarkus:quarkus-junit*", "io.cucumber:cucumber-junit*", "org.jetbrains.kotlin:kotlin-test-junit*"] } },
  { id: "checkstyle", name: "Checkstyle", category: "linter", packages: { jvm: ["checkstyle", "org.apache.maven.plugins:maven-checkstyle-plugin", "com.puppycrawl.tools:checkstyle"] } },
  { id: "spotless", name: "Spotless", category: "formatter", packages: { jvm: ["com.diffplug.spotless*", "com.diffplug.gradle.spotless"] } },
  { id: "ktlint", name: "ktlint", category: "linter", packages: { jvm: ["org.jlleitschuh.gradle*", "org.jmailen.kotlinter", "com.pinterest:ktlint", "com.pinterest.ktlint:*", "com.github.gantsign.maven:ktlint-maven-plugin"] }, programs: ["ktlint"] },
  { id: "detekt", name: "detekt", category: "linter", packages: { jvm: ["io.gitlab.arturbosch.detekt*", "dev.detekt*", "com.github.ozsie:detekt-maven-plugin"] }, files: ["detekt.yml"] },
  { id: "pmd", name: "PMD", category: "linter", packages: { jvm: ["pmd", "org.apache.maven.plugins:maven-pmd-plugin"] } },
  { id: "spotbugs", name: "SpotBugs", category: "linter", packages: { jvm: ["com.github.spotbugs", "com.github.spotbugs:spotbugs-maven-plugin"] } },
  { id: "spring-boot", name: "Spring Boot", category: "framework", packages: { jvm: ["org.springframework.boot"] }, shipped: { jvm: ["org.springframework.boot:*"] }, group: "web server framework", servesAssets: true },
  { id: "quarkus", name: "Quarkus", category: "framework", packages: { jvm: ["io.quarkus"] }, shipped: { jvm: ["io.quarkus:*"] }, group: "web server framework" },
  { id: "micronaut", name: "Micronaut", category: "framework", packages: { jvm: ["io.micronaut.application"] }, shipped: { jvm: ["io.micronaut:*"] }, group: "web server framework" },
  { id: "ktor", name: "Ktor", category: "framework", packages: { jvm: ["io.ktor.plugin"] }, shipped: { jvm: ["io.ktor:ktor-server*"] }, group: "web server framework" },
  { id: "android", name: "Android", category: "framework", packages: { jvm: ["com.android.application", "com.android.library", "com.android.kotlin.multiplatform.library", "com.android.tools.build:gradle"] } },
];
