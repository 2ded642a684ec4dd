#!/bin/sh
# Takes the pictures in docs/images from a running server and Chromium.
# Needs what the browser tests need; see docs/page.md.
set -eu
cd "$(dirname "$0")/.."

cargo build --locked -p server
[ -d crates/server/web/node_modules ] || npm --prefix crates/server/web ci
crates/server/web/run-tests.sh node tools/pictures.js
