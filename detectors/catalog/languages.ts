// The languages whose files are counted. Which tool builds them is for each ecosystem to say.
import type { StackId } from "../core/manifest.ts";

export interface Language {
  readonly id: StackId;
  readonly name: string;
  readonly endings: readonly string[];
  /** The language that names its family, if another does. A family is built together and counted as one project. */
  readonly family?: StackId;
  /** Endings of files that count for whichever language of the family their project is written in. */
  readonly sharedEndings?: readonly string[];
  /** An ending that is this language's only in a repository where most such files show the sign. */
  readonly claims?: { readonly ending: string; readonly sign: RegExp };
  readonly fileNames?: readonly string[];
  /** The programs in a `#!` line, without their versions. */
  readonly interpreters?: readonly string[];
  /** `helper`: mostly found beside a product, in its scripts or deployment. `content`: a stack only where no other is. */
  readonly use?: "helper" | "content";
  /** Folders where one source file shows the stack: "." is the root alone, others count to any depth. */
  readonly looseIn?: readonly string[];
  /** What people call it in a declaration, besides its id. */
  readonly aliases?: readonly string[];
}

/** In the order that settles an otherwise exact tie. */
// deno-fmt-ignore
export const LANGUAGES: readonly Language[] = [
  { id: "python", name: "Python", endings: [".py", ".robot", ".pyx"], interpreters: ["python"], looseIn: ["."], aliases: ["python3", "django", "flask", "fastapi"] },
  { id: "typescript", name: "TypeScript/Node.js", endings: [".ts", ".tsx", ".mts", ".cts"], family: "javascript", interpreters: ["deno", "tsx", "ts-node"], looseIn: ["src"], aliases: ["ts"] },
  { id: "javascript", name: "JavaScript/Node.js", endings: [".js", ".jsx", ".mjs", ".cjs"], sharedEndings: [".vue", ".svelte", ".astro"], interpreters: ["node", "bun"], looseIn: ["src"], aliases: ["js"] },
  { id: "rust", name: "Rust", endings: [".rs"] },
  { id: "php", name: "PHP", endings: [".php"], interpreters: ["php"], looseIn: [".", "src"], aliases: ["laravel", "symfony"] },
  { id: "ruby", name: "Ruby", endings: [".rb"], interpreters: ["ruby"], looseIn: ["app"], aliases: ["rails"] },
  { id: "go", name: "Go", endings: [".go"], aliases: ["golang"] },
  { id: "java", name: "Java", endings: [".java"], looseIn: ["src"] },
  { id: "kotlin", name: "Kotlin", endings: [".kt"], family: "java", looseIn: ["src"] },
  { id: "dotnet", name: "C#/.NET", endings: [".cs", ".fs", ".vb"], looseIn: ["."], aliases: ["c#", "f#", ".net", "csharp", "asp.net"] },
  { id: "dart", name: "Flutter/Dart", endings: [".dart"], looseIn: ["lib"], aliases: ["flutter"] },
  { id: "elixir", name: "Elixir", endings: [".ex", ".exs"], aliases: ["phoenix"] },
  { id: "c", name: "C", endings: [".c"], sharedEndings: [".h"] },
  { id: "cpp", name: "C++", endings: [".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h++", ".ipp", ".tpp", ".cppm", ".ixx", ".cu", ".cuh", ".ino"], family: "c", aliases: ["c++"] },
  { id: "objective-c", name: "Objective-C", endings: [".m", ".mm"], family: "c", aliases: ["objective c", "objc"] },
  { id: "swift", name: "Swift", endings: [".swift"], aliases: ["swiftui"] },
  { id: "scala", name: "Scala", endings: [".scala"], family: "java" },
  { id: "groovy", name: "Groovy", endings: [".groovy"], family: "java", aliases: ["grails"] },
  { id: "clojure", name: "Clojure", endings: [".clj", ".cljs", ".cljc"], interpreters: ["bb"], aliases: ["clojurescript"] },
  { id: "haskell", name: "Haskell", endings: [".hs", ".lhs", ".hsc"], interpreters: ["runhaskell", "runghc"] },
  { id: "zig", name: "Zig", endings: [".zig"] },
  { id: "ocaml", name: "OCaml", endings: [".ml", ".mli", ".mll", ".mly", ".re", ".rei"], interpreters: ["ocaml"] },
  { id: "erlang", name: "Erlang", endings: [".erl", ".hrl"], interpreters: ["escript"] },
  { id: "r", name: "R", endings: [".R", ".r"], interpreters: ["Rscript"] },
  { id: "julia", name: "Julia", endings: [".jl"], interpreters: ["julia"] },
  { id: "lua", name: "Lua", endings: [".lua"], interpreters: ["lua", "luajit"] },
  { id: "perl", name: "Perl", endings: [".pm", ".pl", ".t", ".xs"], interpreters: ["perl"] },
  { id: "nim", name: "Nim", endings: [".nim"] },
  { id: "crystal", name: "Crystal", endings: [".cr"] },
  { id: "d", name: "D", endings: [".d"], aliases: ["dlang"] },
  { id: "fortran", name: "Fortran", endings: [".f90", ".F90", ".f95", ".f03", ".f08", ".f", ".F", ".for", ".fypp"] },
  { id: "ada", name: "Ada", endings: [".adb", ".ads"] },
  { id: "pascal", name: "Pascal", endings: [".pas", ".dpr", ".lpr"], aliases: ["delphi"] },
  { id: "cobol", name: "COBOL", endings: [".cob", ".cbl", ".CBL", ".cpy"] },
  { id: "solidity", name: "Solidity", endings: [".sol"] },
  { id: "vyper", name: "Vyper", endings: [".vy"] },
  { id: "move", name: "Move", endings: [".move"] },
  { id: "cairo", name: "Cairo", endings: [".cairo"] },
  { id: "elm", name: "Elm", endings: [".elm"] },
  { id: "purescript", name: "PureScript", endings: [".purs"] },
  { id: "rescript", name: "ReScript", endings: [".res", ".resi"] },
  { id: "coffeescript", name: "CoffeeScript", endings: [".coffee"], family: "javascript" },
  { id: "gleam", name: "Gleam", endings: [".gleam"] },
  { id: "odin", name: "Odin", endings: [".odin"] },
  { id: "mojo", name: "Mojo", endings: [".mojo"] },
  { id: "vala", name: "Vala", endings: [".vala"] },
  { id: "haxe", name: "Haxe", endings: [".hx"] },
  { id: "gdscript", name: "GDScript", endings: [".gd"], aliases: ["godot"] },
  { id: "luau", name: "Luau", endings: [".luau"], family: "lua" },
  { id: "racket", name: "Racket", endings: [".rkt"], interpreters: ["racket"] },
  { id: "scheme", name: "Scheme", endings: [".scm", ".ss", ".sld"], interpreters: ["guile"], use: "helper" },
  { id: "common-lisp", name: "Common Lisp", endings: [".lisp"], interpreters: ["sbcl"], aliases: ["common lisp"] },
  { id: "emacs-lisp", name: "Emacs Lisp", endings: [".el"], aliases: ["emacs lisp", "elisp"] },
  { id: "vimscript", name: "Vim script", endings: [".vim"], aliases: ["vim script", "viml"] },
  { id: "raku", name: "Raku", endings: [".raku", ".rakumod", ".rakutest", ".pm6"], interpreters: ["raku"] },
  { id: "tcl", name: "Tcl", endings: [".tcl"], interpreters: ["tclsh", "wish"], use: "helper" },
  { id: "sml", name: "Standard ML", endings: [".sml"], aliases: ["standard ml"] },
  { id: "lean", name: "Lean", endings: [".lean"] },
  { id: "agda", name: "Agda", endings: [".agda"] },
  { id: "idris", name: "Idris", endings: [".idr"] },
  { id: "verilog", name: "Verilog", endings: [".v", ".sv", ".svh"], aliases: ["systemverilog"] },
  { id: "vhdl", name: "VHDL", endings: [".vhd", ".vhdl"] },
  { id: "apex", name: "Apex", endings: [".trigger"], claims: { ending: ".cls", sign: /^[ \t]*(?:@isTest|(?:public|global|private) [\w ]{0,30}(?:class|interface) )/im } },
  { id: "matlab", name: "MATLAB", endings: [], claims: { ending: ".m", sign: /^[ \t]*(?:function |classdef |%)/m }, aliases: ["octave"] },
  { id: "coq", name: "Rocq (Coq)", endings: [], claims: { ending: ".v", sign: /^(?:Require |From \w+ Require |Qed\.|Proof\.)/m }, aliases: ["rocq"] },
  { id: "v", name: "V", endings: [], claims: { ending: ".v", sign: /^(?:pub )?fn |^module \w+$/m }, aliases: ["vlang"] },
  { id: "prolog", name: "Prolog", endings: [], claims: { ending: ".pl", sign: /^:- /m }, interpreters: ["swipl"] },
  { id: "terraform", name: "Terraform", endings: [".tf", ".tofu", ".tftest.hcl", ".tofutest.hcl"], fileNames: ["terragrunt.hcl"], use: "helper", aliases: ["opentofu"] },
  { id: "shell", name: "Shell", endings: [".sh", ".bash", ".zsh", ".ksh", ".fish", ".bats"], interpreters: ["sh", "bash", "zsh", "ksh", "dash", "fish", "bats"], fileNames: ["PKGBUILD"], use: "helper", aliases: ["bash", "zsh"] },
  { id: "powershell", name: "PowerShell", endings: [".ps1", ".psm1"], interpreters: ["pwsh"], use: "helper" },
  { id: "assembly", name: "Assembly", endings: [".asm", ".s", ".S"], use: "helper" },
  { id: "nix", name: "Nix", endings: [".nix"], use: "helper" },
  { id: "starlark", name: "Starlark", endings: [".bzl", ".star"], use: "helper" },
  { id: "jsonnet", name: "Jsonnet", endings: [".jsonnet", ".libsonnet"], use: "helper" },
  { id: "bicep", name: "Bicep", endings: [".bicep"], use: "helper" },
  { id: "awk", name: "AWK", endings: [".awk"], interpreters: ["awk", "gawk"], use: "helper" },
  { id: "sql", name: "SQL", endings: [".sql"], use: "content" },
  { id: "protobuf", name: "Protocol Buffers", endings: [".proto"], use: "content" },
  { id: "html", name: "HTML", endings: [".html"], use: "content" },
  { id: "css", name: "CSS", endings: [".css", ".scss", ".sass", ".less"], use: "content" },
  { id: "tex", name: "TeX", endings: [".tex", ".sty"], use: "content", aliases: ["latex"] },
];
