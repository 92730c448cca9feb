#!/bin/sh
# Gives this user a menu entry, an icon and the file types, for the bundle where it now lies.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
cp "$here/gridwright.svg" "$data/icons/hicolor/scalable/apps/"
cp "$here/gridwright.xml" "$data/mime/packages/"
# Quoted as the Desktop Entry Specification asks.
program=$(printf %s "$here/gridwright" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
while IFS= read -r line; do
  case $line in
    Exec=gridwright*) printf 'Exec="%s"%s\n' "$program" "${line#Exec=gridwright}" ;;
    *) printf '%s\n' "$line" ;;
  esac
done <"$here/gridwright.desktop" >"$data/applications/gridwright.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Gridwright is in the menu of applications."
