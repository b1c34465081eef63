#!/bin/sh
# Installs Node.js and npm, which make lint needs to check the pages' JavaScript.
set -u
. "$(dirname "$0")/packages.sh"

# Each package manager's npm brings Node.js with it.
have npm || install_package npm
have node && have npm && exit 0

echo "Checking the pages needs Node.js 18.18 or later, with npm: install them." >&2
exit 1
