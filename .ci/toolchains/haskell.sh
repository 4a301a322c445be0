# GHC, Cabal and Hspec, from Debian. Sourced by .ci/run.
install_from_debian ghc cabal-install libghc-hspec-dev
