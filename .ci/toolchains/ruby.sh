# Ruby with Bundler, Rake, RSpec and Minitest, from Debian. Sourced by .ci/run.
install_from_debian ruby ruby-bundler rake ruby-rspec ruby-minitest
