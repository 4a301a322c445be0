# PHP with Composer and PHPUnit, from Debian. Sourced by .ci/run.
install_from_debian php-cli composer phpunit
