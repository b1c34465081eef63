#!/bin/sh
# Makes the real MicroPython available: the one on PATH, else conda-forge's, else the system's.
# conda-forge's goes into .tools/, and is linked into the folder given as the argument.
set -u
bin=$1
prefix=$PWD/.tools/micropython

have() { command -v "$1" >/dev/null 2>&1; }
as_root() { if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi; }

if have micropython || [ -x "$bin/micropython" ]; then
    exit 0
fi

for conda in micromamba mamba conda; do
    have "$conda" || continue
    [ -x "$prefix/bin/micropython" ] ||
        "$conda" create -q -y -p "$prefix" --override-channels -c conda-forge "micropython>=1.25" ||
        continue
    ln -sf "$prefix/bin/micropython" "$prefix/bin/mpy-cross" "$bin/" && exit 0
done

echo "Installing MicroPython with the system's package manager." >&2
if have brew; then
    brew install micropython
elif have apt-get; then
    as_root apt-get update -qq && as_root apt-get install -y micropython
elif have dnf; then
    as_root dnf install -y micropython
elif have zypper; then
    as_root zypper --non-interactive install micropython
elif have apk; then
    as_root apk add micropython
fi
have micropython && exit 0

echo "MicroPython could not be installed. Put micropython or micromamba on PATH." >&2
exit 1
