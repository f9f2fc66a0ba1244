#!/usr/bin/env bash
# Writes what the package has besides its source: module.js, the README and the licences. `npm pack` runs it.
# WINTABLE_CHESS_FEATURES=five-men adds those tables.
set -euo pipefail
cd "$(dirname "$0")/../.."
. scripts/toolchains.sh

cross wasm32-unknown-unknown build --quiet --locked --release --package wintable-chess-js --target-dir target/web \
    --features "${WINTABLE_CHESS_FEATURES:-}"
# As text in a script, the module loads alike in Node, in a page and through a bundler.
encoded=$(base64 <target/web/wasm32-unknown-unknown/release/wintable_chess_js.wasm | tr -d '\n')
printf 'export default "%s";\n' "$encoded" >chess/js/module.js
cp chess/README.md LICENSE-* chess/js
