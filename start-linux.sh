#!/bin/sh
# Double-click this, or run it in a terminal.
cd "$(dirname "$0")" || exit

# A file manager gives it no window, and the site would run unseen.
if [ ! -t 0 ] && [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
        command -v "${terminal% *}" >/dev/null && exec $terminal sh "$PWD/start-linux.sh" "$@"
    done
fi

fail() {
    printf '\nPress Enter to close. Нажмите Enter, чтобы закрыть окно.\n'
    read -r _
    exit 1
}

# A uv that was installed a moment ago is not on PATH yet.
PATH="$PATH:$HOME/.local/bin"
if ! command -v uv >/dev/null; then
    echo "Death Note GM needs the program uv. Paste this line into a terminal, then start this file again:"
    echo "Нужна программа uv. Вставьте эту строку в терминал, а потом снова запустите этот файл:"
    printf '\n    curl -LsSf https://astral.sh/uv/install.sh | sh\n\n'
    echo "https://docs.astral.sh/uv/getting-started/installation/"
    fail
fi
uv run --no-project --python 3.13 launcher/start.py "$@" || fail
