#!/bin/sh
# Puts Hexapla in this user's applications menu on Linux, and makes it open .hexapla files.
# Usage: install-desktop.sh [PROGRAM], where PROGRAM is the `hexapla` on the PATH unless given.
set -eu
here=$(dirname "$0")
data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$(command -v "${1:-hexapla}") && [ -f "$program" ] || {
    echo "There is no program ${1:-hexapla}. Give its path, such as .venv/bin/hexapla." >&2
    exit 1
}
program=$(realpath -s "$program")
case $program in *[\"\`\$\\%\&\|]*)
    echo "Move the program to a folder whose path has none of these characters: \" \` \$ \\ % & |" >&2
    exit 1
esac

install -D -m 644 "$here/../resources/icons/hexapla.svg" "$data/icons/hicolor/scalable/apps/hexapla.svg"
install -D -m 644 "$here/hexapla-mime.xml" "$data/mime/packages/hexapla.xml"
mkdir -p "$data/applications"
sed "s|^Exec=hexapla|Exec=\"$program\"|" "$here/hexapla.desktop" >"$data/applications/hexapla.desktop"
update-mime-database "$data/mime"
update-desktop-database "$data/applications"
