#!/bin/bash
# Double-click to install pairingsheet and its Excel add-in, for this user only.
set -u
project="$(cd "$(dirname "$0")/.." && pwd)"
private="$HOME/.pairingsheet/python"

stop() {
    echo
    echo "$1"
    read -r -p "Press Return to close. " _
    exit "$2"
}

# /usr/bin/python3 comes last: without Apple's developer tools it only offers to install them.
python=""
for candidate in /Library/Frameworks/Python.framework/Versions/Current/bin/python3 \
        /opt/homebrew/bin/python3 /usr/local/bin/python3 python3; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python="$candidate"
        break
    fi
done
[ -n "$python" ] || stop "Install Python 3.11 or later from python.org, then run this again." 1
[ -f "$project/pyproject.toml" ] || stop "Keep this file in the folder that it came in." 1

echo "Installing pairingsheet. This takes a few minutes, and needs the internet."
cd "$HOME" || exit 1
"$python" -m venv --clear "$private" || stop "Python could not make $private." 1
"$private/bin/python" -m pip install --quiet --disable-pip-version-check --compile "$project" ||
    stop "The download failed. Check the connection, then run this again." 1
"$private/bin/python" -m pairingsheet install || stop "The add-in was not installed; see above." 1
stop "Done." 0
