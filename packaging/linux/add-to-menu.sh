#!/bin/sh
# Gives this user a menu entry, an icon and the .riposte file type; --remove takes them away.
# They lead to the riposte-window beside this script, or else to the one on the PATH.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/riposte.desktop
type=$data/mime/packages/riposte.xml
icon=$data/icons/hicolor/512x512/apps/riposte.png

if [ "${1-}" = --remove ]; then
    rm -f "$entry" "$type" "$icon"
    echo "Riposte is off the menu."
else
    program=$here/riposte-window
    if [ ! -x "$program" ] && ! program=$(command -v riposte-window); then
        echo "riposte-window is neither beside this script nor on the PATH." >&2
        exit 1
    fi
    picture=$here/riposte.png
    [ -f "$picture" ] || picture=$here/../riposte.png
    install -Dm644 "$picture" "$icon"
    install -Dm644 "$here/riposte.xml" "$type"
    mkdir -p "$data/applications"
    # A desktop entry's Exec is unescaped twice.
    quoted=$(printf %s "$program" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    { grep -v ^Exec= "$here/riposte.desktop"; printf 'Exec="%s" %%f\n' "$quoted"; } >"$entry"
    echo "Riposte is on the menu."
fi
# A desktop without these tools reads the folders directly.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
