# PHP with Composer, PHPUnit and PHP_CodeSniffer, from Debian. Sourced by .ci/run.
install_from_debian php-cli composer phpunit php-codesniffer
