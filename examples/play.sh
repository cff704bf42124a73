#!/bin/sh
# Plays a whole game of Nim with curl and jq, always taking the server's hint.
# Usage: sh examples/play.sh [URL]
set -eu
server=${1:-http://localhost:8080}

# A refusal's body names its cause, so it is printed.
api() {
    body=$(curl -sS --fail-with-body -H "X-Api-Key: ${COUNTERPLAY_API_KEY:-}" "$@") || {
        printf '%s\n' "$body" >&2
        return 1
    }
    printf '%s' "$body"
}
field() { printf '%s' "$game" | jq -r "$1"; }

game=$(api "$server/v1/games" -d '{"game": "nim", "options": {"heaps": [3, 4, 5]}}')
url=$server/v1/games/$(field .id)
auth="Authorization: Bearer $(field .token)"

while [ "$(field .status)" = active ]; do
    hint=$(api "$url/hint" -H "$auth")
    move=$(printf '%s' "$hint" | jq -r .move)
    game=$(api "$url/moves" -H "$auth" -d "{\"move\": \"$move\"}")
    echo "You: $move"
    field '.reply // empty | "AI:  \(.move). \(.text)"'
done
field '"Game over: \(["you win", "the AI wins"][.result.winner])."'
