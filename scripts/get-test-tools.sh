#!/bin/sh
# Installs what the tests need besides Python: a speech engine, and on Linux a D-Bus daemon.
set -u
. "$(dirname "$0")/packages.sh"

have espeak-ng || install_package espeak-ng
if [ "$(uname)" = Linux ] && ! have dbus-daemon; then
    install_package dbus-daemon || install_package dbus
fi
have espeak-ng && { [ "$(uname)" != Linux ] || have dbus-daemon; } && exit 0

echo "The tests need espeak-ng and dbus-daemon: install them." >&2
exit 1
