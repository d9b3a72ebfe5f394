#!/bin/sh
# Starts a node process for every seat of config.json: you against bots, or only bots with --bots or no terminal.
# Takes the flags of `anel ring`, which --help lists. `npm start` does the same without a shell.
set -eu

if ! command -v node >/dev/null 2>&1; then
  echo "anel: Node.js is not installed. Install version 20.19 or a later 20.x, or 22.12 or later." >&2
  exit 1
fi
exec node "$(dirname "$0")/scripts/start.js" "$@"
