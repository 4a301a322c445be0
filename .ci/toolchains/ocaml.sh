# OCaml and Dune, from Debian. Sourced by .ci/run.
install_from_debian ocaml ocaml-dune
