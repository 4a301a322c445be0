import { realRunnerTest } from "../../support/real-runner.ts";

const script = (name) =>
  `use Test::More tests => 1;
use Shop;
open my $log, ">>", $ENV{RAN_LOG};
print $log "${name}\\n";
is Shop::total(), $ENV{MUST_FAIL} ? 1 : 0;
`;
const MAKEFILE = { "Makefile.PL": 'use ExtUtils::MakeMaker;\nWriteMakefile(NAME => "Shop", VERSION => "1");\n' };

realRunnerTest("prove", {
  programs: ["prove"],
  files: {
    ...MAKEFILE,
    "lib/Shop.pm": "package Shop;\nsub total { 0 }\n1;\n",
    "t/alpha.t": script("alpha"),
    "t/nested/beta.t": script("beta"),
  },
  expected: { primary_stack: "perl", test_runner: "prove" },
  alpha: "t/alpha.t",
});

realRunnerTest("MakeMaker with XS", {
  programs: ["prove", "make", "cc"],
  files: {
    ...MAKEFILE,
    "lib/Shop.pm": 'package Shop;\nrequire XSLoader;\nXSLoader::load("Shop");\n1;\n',
    "Shop.xs": `#include "EXTERN.h"
#include "perl.h"
#include "XSUB.h"

MODULE = Shop PACKAGE = Shop

int
total()
  CODE:
    RETVAL = 0;
  OUTPUT:
    RETVAL
`,
    "t/alpha.t": script("alpha"),
    "t/beta.t": script("beta"),
  },
  expected: { test_cmd: "perl Makefile.PL && make test" },
  alpha: "t/alpha.t",
});
