#!/usr/bin/env bash
# Plays both games on loopback and shows them as a player sees them. Run it with `make demo`.
set -euo pipefail
programs=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)

clean_up() {
    trap '' INT TERM HUP
    local children
    children=$(jobs -p)
    # shellcheck disable=SC2086 # one word for each process
    [[ -z $children ]] || kill $children 2>/dev/null || true
    wait
    rm -rf "$folder"
}
trap clean_up EXIT
trap 'exit 130' INT TERM HUP PIPE

# Tickets and records go into the temporary folder.
export HOME=$folder XDG_CONFIG_HOME=$folder XDG_DATA_HOME=$folder
unset PARLOR_SERVER
cd "$folder"
mkfifo console keys screen

heading() { printf '\n=== %s\n\n' "$*"; }

# Shows gameclient's output, and calls $1 with the line so far whenever it could be a prompt or is
# whole. The rest of the arguments are gameclient's.
play() {
    local react=$1 line='' character
    shift
    "$programs/gameclient" "$@" <keys >screen &
    exec 4>keys
    while IFS= read -r -n 1 -d '' -t 20 character; do
        printf '%s' "$character" 2>/dev/null
        line+=$character
        if [[ $character == $'\n' || $line == *': ' ]]; then "$react" "$line"; fi
        if [[ $character == $'\n' ]]; then line=''; fi
    done <screen
    exec 4>&-
}

reply() {
    sleep 0.6
    echo "$1" >&4
}

free_cells=' 22 13 31 11 33 12 21 23 32 '
tictactoe() {
    case $1 in
    *'Waiting for a partner'*$'\n') "$programs/gamebot" --strategy random --seed 4 --games 2 >/dev/null & ;;
    'Your partner played'*) free_cells=${free_cells/ ${1//[^1-3]/} / } ;;
    *'placing your mark: ')
        reply "${free_cells:1:1} ${free_cells:2:1}"
        free_cells=${free_cells:3}
        ;;
    *'(YES/NO): ') reply NO ;;
    esac
}

pick=30
lobby_command='join'
twothirds() {
    case $1 in
    'Lobby '*'): ')
        reply "$lobby_command"
        lobby_command='quit'
        ;;
    'Type ready'*': ') reply ready ;;
    $'alice is ready.\n') "$programs/gamebot" twothirds --count 3 --strategy random --seed 4 >/dev/null & ;;
    *'Your pick (0 to 100): ')
        reply "$pick"
        pick=$((pick > 10 ? pick - 2 : pick))
        ;;
    esac
}

heading gameserver
"$programs/gameserver" --bind 127.0.0.1 --port 0 --data-dir records --quiet >console 2>/dev/null &
exec 3<console
until [[ -n ${PARLOR_SERVER:-} ]]; do
    read -r -t 10 line <&3
    echo "$line"
    if [[ $line == 'Connect to '* ]]; then export PARLOR_SERVER=${line##* }; fi
done

heading gameclient --name alice, against a bot
play tictactoe --name alice

heading gameclient twothirds --name alice, with three bots
play twothirds twothirds --name alice

heading gameserver stats
"$programs/gameserver" stats --data-dir records

heading games.log
cat records/games.log

heading yapp 127.0.0.1
"$programs/yapp" 127.0.0.1 2>&1 || true
