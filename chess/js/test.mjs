// Run it in a folder where the packed package is installed: `node test.mjs FENS ANSWERS`. It checks the package in Node,
// and then in headless Chromium. ANSWERS has a line for each FEN, with its verdict and its move.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { UnknownPosition, bestMove, moves, probe } from "wintable-chess";

const [fens, answers] = process.argv.slice(2).map((path) => readFileSync(path, "utf8").trim().split("\n"));
assert(fens.length > 600);
assert.deepEqual(fens.map((fen) => `${probe(fen)},${bestMove(fen) ?? "none"}`), answers);

const promotion = "8/5P1k/5K2/8/8/8/8/8 w - - 0 1";
assert.equal(bestMove({ fen: () => promotion }), "f7f8r");
assert.deepEqual(moves(promotion).filter(({ move }) => /f8[qr]/.test(move)), [
  { move: "f7f8q", verdict: "draw" },
  { move: "f7f8r", verdict: "win" },
]);
assert.deepEqual(moves("7k/6Q1/5K2/8/8/8/8/8 b"), []);
for (const [bad, words] of [["", /no FEN/], ["é".repeat(5000), /too long/], ["4k3/8/8/8/8/8/8/4K2R w K -", /castle/]]) {
  assert.throws(() => probe(bad), (error) => error instanceof UnknownPosition && words.test(error.message));
}
for (const bad of [undefined, null, 7, {}, { fen: () => 7 }]) assert.throws(() => probe(bad), TypeError);

// Unlike import, require finds a package through NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // Chromium won't start as root with its sandbox.
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});
try {
  const page = await browser.newPage();
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    const isScript = pathname.endsWith(".js");
    return route.fulfill(isScript ? { path: `node_modules/wintable-chess${pathname}` } : { contentType: "text/html", body: "" });
  });
  await page.goto("http://localhost/");
  const inPage = await page.evaluate(async (fens) => {
    const { bestMove, probe } = await import("/index.js");
    return fens.map((fen) => `${probe(fen)},${bestMove(fen) ?? "none"}`);
  }, fens);
  assert.deepEqual(inPage, answers);
} finally {
  await browser.close();
}
console.log(`JavaScript gives the same ${answers.length} answers in Node and in Chromium`);
