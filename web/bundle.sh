#!/bin/sh
# Writes the files that the program embeds. Run it as `make page`.
set -eu
out=../internal/app/web/static
board=node_modules/cm-chessboard
npx esbuild page=src/main.ts page=src/style.css --bundle --minify --format=esm --target=es2022 \
	--legal-comments=none --log-level=warning --outdir=$out \
	--banner:js='/* Generated from web/src. The licences are in notices.txt. */'
cp src/index.html src/icon.svg $out
cp $board/assets/pieces/standard.svg $out/pieces.svg
cat src/notices.txt $board/LICENSE >$out/notices.txt
