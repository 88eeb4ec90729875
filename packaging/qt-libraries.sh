#!/bin/sh
# Installs the system libraries that Qt needs on Linux and that its wheel leaves out, or prints the line that does.
set -eu
[ "$(uname)" = Linux ] || exit 0
PATH="$PATH:/sbin:/usr/sbin"

# Each library, with the Debian or Ubuntu package that holds it.
needed="
libEGL.so.1:libegl1 libGL.so.1:libgl1 libX11.so.6:libx11-6 libX11-xcb.so.1:libx11-xcb1 libdbus-1.so.3:libdbus-1-3
libfontconfig.so.1:libfontconfig1 libfreetype.so.6:libfreetype6 libglib-2.0.so.0:libglib2.0-0
libxkbcommon.so.0:libxkbcommon0 libxkbcommon-x11.so.0:libxkbcommon-x11-0 libxcb-cursor.so.0:libxcb-cursor0
libxcb-icccm.so.4:libxcb-icccm4 libxcb-image.so.0:libxcb-image0 libxcb-keysyms.so.1:libxcb-keysyms1
libxcb-randr.so.0:libxcb-randr0 libxcb-render.so.0:libxcb-render0 libxcb-render-util.so.0:libxcb-render-util0
libxcb-shape.so.0:libxcb-shape0 libxcb-shm.so.0:libxcb-shm0 libxcb-sync.so.1:libxcb-sync1
libxcb-util.so.1:libxcb-util1 libxcb-xfixes.so.0:libxcb-xfixes0 libxcb-xkb.so.1:libxcb-xkb1
"
present=$(ldconfig -p 2>/dev/null) || exit 0
libraries=""
packages=""
for pair in $needed; do
    case "$present" in
        *"${pair%:*} "*) ;;
        *) libraries="$libraries ${pair%:*}" packages="$packages ${pair#*:}" ;;
    esac
done
[ -n "$packages" ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "Hexapla's window needs these libraries from your system's package manager:$libraries" >&2
    exit 0
fi
if [ "$(id -u)" = 0 ]; then
    echo "Installing Qt's system libraries:$packages"
    export DEBIAN_FRONTEND=noninteractive
    # shellcheck disable=SC2086
    apt-get update -qq && apt-get install -y -qq --no-install-recommends $packages >/dev/null && exit 0
fi
echo "Hexapla's window needs system libraries that are missing. Install them with:" >&2
echo "    sudo apt-get update && sudo apt-get install -y$packages" >&2
