# Shell functions for installing a program with the system's package manager.

have() { command -v "$1" >/dev/null 2>&1; }
as_root() { if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi; }

install_package() {
    echo "Installing $1 with the system's package manager." >&2
    if have brew; then
        brew install "$1"
    elif have apt-get; then
        as_root apt-get update -qq
        as_root apt-get install -y -qq "$1"
    elif have dnf; then
        as_root dnf install -y "$1"
    elif have zypper; then
        as_root zypper --non-interactive install "$1"
    elif have apk; then
        as_root apk add "$1"
    fi
}
