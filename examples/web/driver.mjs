// Drives the built page in headless Chromium, for the cases in test.mjs.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { serve } from "./serve.mjs";

// Unlike import, require finds a package through NODE_PATH.
const require = createRequire(import.meta.url);
const { chromium } = require("playwright-core");
export const [site, screenshots, filter = ""] = process.argv.slice(2);
const { server, url } = await serve(site, 0);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // Chromium won't start as root with its sandbox.
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});

export let page;
let passed = 0;

export const status = () => page.textContent("#status");
export const count = (selector) => page.locator(selector).count();
export const column = (n) => page.locator(".column").nth(n - 1);
export const pick = (name) => page.getByRole("radio", { name, exact: true }).check();
export const board = () => page.$$eval(".column", (columns) => columns.map((column) => column.ariaLabel));
export const replied = () => page.waitForFunction(() => /Your turn|win|draw/.test(document.getElementById("status").textContent));
export const shoot = (name, options) => page.screenshot({ path: `${screenshots}/${name}.png`, fullPage: true, animations: "disabled", ...options });
export const click = (n) => column(n).click();
export const type = (n) => page.keyboard.press(`${n}`);

export const go = async (address) => (await page.goto("about:blank"), await page.goto(url + address), page.waitForSelector("#game"));
export const moves = () => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("moves");
export const marks = () => page.locator("#marks span").allTextContents();
export const text = (selector) => page.textContent(selector);
export const says = (selector, words) => page.locator(selector, { hasText: words }).waitFor();

/** With a clock that stands still, the computer thinks until it has a proof, however slow the machine. */
export const stopClock = () => page.addInitScript(() => { performance.now = () => 0; });

/** The columns, from 1, that the computer picks at an address with many different random numbers. */
export const choices = (address) => page.evaluate(async (address) => {
  const [{ Game }, { computerMove }] = await Promise.all([import("./game.js"), import("./computer.js")]);
  const { instance } = await WebAssembly.instantiateStreaming(fetch("connect_four_web.wasm")), seen = new Set();
  for (let n = 0; n < 16; n++) {
    Math.random = () => n / 16;
    seen.add(1 + (await computerMove(Game.fromAddress(instance.exports, address).game, new AbortController().signal)));
  }
  return [...seen].sort();
}, address);

export async function assertIsInView(selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox(), screen = page.viewportSize();
  assert(x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height, `${selector} at ${JSON.stringify(screen)}`);
}

export async function assertNothingOverflows() {
  const overflowing = await page.$$eval("html, main :not(svg, svg *, .unseen, #board, #board *)", (nodes, width) => nodes
    .filter((node) => node.getBoundingClientRect().right > width || node.scrollWidth > node.clientWidth + 1)
    .map((node) => node.cloneNode().outerHTML), page.viewportSize().width);
  assert.deepEqual(overflowing, []);
}

export async function assertIsAccessible() {
  await page.addScriptTag({ path: require.resolve("axe-core") });
  const { violations } = await page.evaluate(() => axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`), []);
}

/** Runs `body` on a new page, if `name` contains the filter. */
export async function test(name, { address = "", ...options }, body) {
  if (!name.includes(filter)) return;
  page = await browser.newPage({ viewport: { width: 500, height: 900 }, reducedMotion: "reduce", ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await go(address);
  await replied();
  await body();
  assert.deepEqual(errors, []);
  await page.close();
  passed++;
  console.log(`ok: ${name}`);
}

/** Plays to the end: the listed columns in a loop, or the next that is open. */
export async function finish(drop, wishes) {
  for (let turn = 0; await replied(), (await status()) === "Your turn."; turn++) {
    assert(turn < 21, "the game never ends");
    const labels = await board();
    let n = wishes[turn % wishes.length];
    while (labels[n - 1].includes("full")) n = (n % labels.length) + 1;
    await drop(n);
  }
  return status();
}

export async function assertLine(winner) {
  const cells = await page.$$eval(`.winning.${winner}`, (cells) =>
    cells.map((cell) => [cell.parentNode, cell].map((node) => [...node.parentNode.children].indexOf(node))));
  assert(cells.length >= 4 && cells.length === (await count(".winning")), "the winner's line is marked");
  const steps = new Set(cells.slice(1).map(([x, y], n) => `${x - cells[n][0]},${y - cells[n][1]}`));
  if ((await count("#line path")) === 1) assert.match([...steps].join(" "), /^(0,1|1,0|1,1|1,-1)$/);
  assert.match(await page.getByRole("status").textContent(), /A line runs from column/);
}

export async function close() {
  await browser.close();
  server.close();
  assert(passed > 0, `no test has “${filter}” in its name`);
}
