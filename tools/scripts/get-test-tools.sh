#!/bin/sh
# Installs what the tests need besides Python: Chromium, a speech engine, and on Linux a D-Bus
# daemon. The argument is the folder that holds playwright.
set -u
. "$(dirname "$0")/packages.sh"

have_chromium() { have chromium || have chromium-browser; }
have_chromium || [ "$(uname)" != Linux ] || install_package chromium
have_chromium || "$1/playwright" install chromium || exit 1
have espeak-ng || install_package espeak-ng
if [ "$(uname)" = Linux ] && ! have dbus-daemon; then
    install_package dbus-daemon || install_package dbus
fi
have espeak-ng && { [ "$(uname)" != Linux ] || have dbus-daemon; } && exit 0

echo "The tests need espeak-ng and dbus-daemon: install them." >&2
exit 1
