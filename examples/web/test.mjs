// Plays the built page in headless Chromium, as a user would. `scripts/web test` runs it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { serve } from "./serve.mjs";

// Unlike import, require finds a package through NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");
const [site, screenshots] = process.argv.slice(2);
const { server, url } = await serve(site, 0);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // Chromium won't start as root with its sandbox.
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});

let page;
const status = () => page.textContent("#status");
const count = (selector) => page.locator(selector).count();
const column = (n) => page.locator(".column").nth(n - 1);
const pick = (name) => page.getByRole("radio", { name, exact: true }).check();
const board = () => page.$$eval(".column", (columns) => columns.map((column) => column.ariaLabel));
const replied = () => page.waitForFunction(() => /Your turn|win|draw/.test(document.getElementById("status").textContent));
const shoot = (name, options) => page.screenshot({ path: `${screenshots}/${name}.png`, fullPage: true, animations: "disabled", ...options });
const click = (n) => column(n).click();
const type = (n) => page.keyboard.press(`${n}`);

async function test(name, options, body) {
  page = await browser.newPage({ viewport: { width: 500, height: 900 }, reducedMotion: "reduce", ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(url);
  await replied();
  await body();
  assert.deepEqual(errors, []);
  await page.close();
  console.log(`ok: ${name}`);
}

/** Plays to the end: the listed columns in a loop, or the next that is open. */
async function finish(drop, wishes) {
  for (let turn = 0; await replied(), (await status()) === "Your turn."; turn++) {
    assert(turn < 21, "the game never ends");
    const labels = await board();
    let n = wishes[turn % wishes.length];
    while (labels[n - 1].includes("full")) n = (n % labels.length) + 1;
    await drop(n);
  }
  return status();
}

async function assertLine(winner) {
  const cells = await page.$$eval(`.winning.${winner}`, (cells) =>
    cells.map((cell) => [cell.parentNode, cell].map((node) => [...node.parentNode.children].indexOf(node))));
  assert(cells.length >= 4 && cells.length === (await count(".winning")), "the winner's line is marked");
  const steps = new Set(cells.slice(1).map(([x, y], n) => `${x - cells[n][0]},${y - cells[n][1]}`));
  assert.match([...steps].join(" "), /^(0,1|1,0|1,1|1,-1)$/);
  assert.equal(await count("#line path"), 1);
  assert.match(await page.getByRole("status").textContent(), /The line runs from column/);
}

try {
  await test("the perfect 7×6 player wins, also after a move is taken back", { reducedMotion: "no-preference" }, async () => {
    assert.match(await page.textContent("#about"), /always wins.* \d{3},\d{3} bytes/);
    assert(await page.getByRole("radio", { name: "You" }).isDisabled());
    const opening = await board();
    assert.equal(opening[3], "Column 4, from the bottom: computer");
    await click(1);
    await replied();
    assert.equal(await count(".you, .computer"), 3);
    await page.click("#undo");
    assert.deepEqual(await board(), opening);
    assert(await page.isDisabled("#undo"));
    assert.equal(await finish(click, [4, 4, 3, 5, 5, 3, 2, 6]), "The computer wins.");
    await assertLine("computer");
    const end = await board();
    await type(7);
    assert.deepEqual(await board(), end);
    await page.click("h1");
    await page.mouse.move(0, 0);
    await shoot("light");
    const { y } = await page.locator("#actions").boundingBox();
    await shoot("connect-four", { clip: { x: 0, y: 0, width: 500, height: y - 2 } });
    await page.click("#undo");
    assert.equal(await count(".winning, #line path"), 0);
    assert.equal(await finish(click, [1, 7]), "The computer wins.");
  });

  await test("the keyboard plays 6×5, from either side", { colorScheme: "dark" }, async () => {
    await pick("6×5");
    assert.notEqual(await finish(type, [3, 4, 2]), "You win!");
    await pick("You");
    await page.locator("#new").focus();
    await type(7);
    assert.equal(await count(".you, .computer"), 0);
    for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await type(key);
    assert.match((await board())[2], /bottom: you/);
    await replied();
    await shoot("dark");
    await type("u");
    assert.equal(await count(".you, .computer"), 0);
    assert.equal(await finish(type, [1, 6]), "The computer wins.");
    await assertLine("computer");
    await type("n");
    assert.equal(await count(".you, .computer"), 0);

    // In one task, so that the keys arrive before the reply.
    await page.evaluate(() => [..."12u"].forEach((key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }))));
    await page.waitForTimeout(300);
    assert.equal(await count(".you, .computer"), 0, "taking back cancels the reply");
  });

  await test("a user who copies the table draws against it, and beats the easy level", {}, async () => {
    const wasm = (await WebAssembly.instantiate(await readFile(`${site}/connect_four_web.wasm`))).instance.exports;
    async function copy() {
      let mine = 0n, filled = 0n;
      (await board()).forEach((label, x) => label.match(/you|computer/g)?.forEach((owner, y) => {
        const bit = 1n << BigInt(6 * x + y);
        filled |= bit;
        if (owner === "you") mine |= bit;
      }));
      await type(wasm.perfect_move(6, mine, filled) + 1);
    }
    await pick("6×5");
    await pick("You");
    assert.match(await finish(copy, [1]), /draw/);
    assert.equal(await count(".winning"), 0);
    await page.evaluate(() => { Math.random = () => 0; });
    await pick("Easy");
    assert.equal(await finish(copy, [1]), "You win!");
    await assertLine("you");
  });

  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  await test("touch plays the lower levels at 360 px, and nothing overflows", phone, async () => {
    for (const [size, level] of [["6×5", "Easy"], ["7×6", "Medium"]]) {
      await pick(size);
      await replied();
      await column(1).tap();
      await pick(level);
      await replied();
      assert.equal(await count(".you, .computer"), 1, "a new level starts a new game");
      assert.match(await finish((n) => column(n).tap(), [1, 2, 6]), /win|draw/);
      const overflowing = await page.$$eval("html, main *", (nodes) =>
        nodes.filter((node) => node.getBoundingClientRect().right > 360 || node.scrollWidth > 360).map((node) => node.outerHTML));
      assert.deepEqual(overflowing, []);
    }
    await shoot("phone");
  });

  await test("a missing or damaged module is reported", phone, async () => {
    for (const reply of [{ status: 404 }, { body: "not a module" }]) {
      await page.route("**/*.wasm", (route) => route.fulfill(reply));
      await page.reload();
      assert.match(await page.getByRole("alert").textContent(), /didn’t load/);
      assert(await page.isHidden("#game"));
    }
  });
} finally {
  await browser.close();
  server.close();
}
