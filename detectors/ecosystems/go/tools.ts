import type { Tool } from "../../commands/tool.ts";

// deno-fmt-ignore
export const TOOLS: readonly Tool[] = [
  { id: "gomod", name: "Go modules", category: "package-manager", programs: ["go"] },
  { id: "gotest", name: "go test", category: "test-runner", programs: ["go:test", "gotestsum"] },
  { id: "golangci-lint", name: "golangci-lint", category: "linter", packages: { go: ["github.com/golangci/golangci-lint*"] }, files: [".golangci.*"], programs: ["golangci-lint", "golangci/golangci-lint-action"] },
  { id: "staticcheck", name: "Staticcheck", category: "linter", files: ["staticcheck.conf"], programs: ["staticcheck", "dominikh/staticcheck-action"] },
  { id: "gin", name: "Gin", category: "framework", shipped: { go: ["github.com/gin-gonic/gin"] }, group: "web server framework" },
  { id: "echo", name: "Echo", category: "framework", shipped: { go: ["github.com/labstack/echo", "github.com/labstack/echo/*"] }, group: "web server framework" },
  { id: "fiber", name: "Fiber", category: "framework", shipped: { go: ["github.com/gofiber/fiber", "github.com/gofiber/fiber/*"] }, group: "web server framework" },
  { id: "chi", name: "chi", category: "framework", shipped: { go: ["github.com/go-chi/chi", "github.com/go-chi/chi/*"] }, group: "web server framework" },
  { id: "gorilla-mux", name: "gorilla/mux", category: "framework", shipped: { go: ["github.com/gorilla/mux"] }, group: "web server framework" },
];
