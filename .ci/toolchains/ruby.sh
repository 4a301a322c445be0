# Ruby with Bundler, Rake, RSpec, Minitest, test-unit, Rails and RuboCop, from Debian. Sourced by .ci/run.
install_from_debian ruby ruby-bundler rake ruby-rspec ruby-minitest ruby-test-unit ruby-railties rubocop
