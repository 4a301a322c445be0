# R with testthat and lintr, from Debian. Sourced by .ci/run.
install_from_debian r-cran-testthat r-cran-pkgload r-cran-lintr
