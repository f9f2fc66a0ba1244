// Plays the built page in headless Chromium, as a user would. `scripts/web test` runs it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { serve } from "./serve.mjs";

// Unlike import, require finds a package through NODE_PATH.
const require = createRequire(import.meta.url);
const { chromium } = require("playwright-core");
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

const go = async (address) => (await page.goto("about:blank"), await page.goto(url + address), page.waitForSelector("#game"));
const moves = () => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("moves");
const marks = () => page.locator("#marks span").allTextContents();

async function assertIsAccessible() {
  await page.addScriptTag({ path: require.resolve("axe-core") });
  const { violations } = await page.evaluate(() => axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`), []);
}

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
  if ((await count("#line path")) === 1) assert.match([...steps].join(" "), /^(0,1|1,0|1,1|1,-1)$/);
  assert.match(await page.getByRole("status").textContent(), /A line runs from column/);
}

try {
  await test("the perfect 7×6 player wins, also after a move is taken back", { reducedMotion: "no-preference" }, async () => {
    assert.match(await page.textContent("#about"), /always wins.* \d{3},\d{3} bytes/);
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
    const { y } = await page.locator("#marks").boundingBox();
    await shoot("connect-four", { clip: { x: 0, y: 0, width: 500, height: y + 4 } });
    await page.click("#undo");
    assert.equal(await count(".winning, #line path"), 0);
    assert.equal(await finish(click, [1, 7]), "The computer wins.");
  });

  await test("the keyboard plays 6×5, from either side", { colorScheme: "dark" }, async () => {
    await pick("6×5");
    assert.notEqual(await finish(type, [3, 4, 2]), "You win!");
    await pick("You");
    await page.locator("#new").focus();
    await page.waitForTimeout(50);
    await page.locator("#new").focus();
    await type(7);
    assert.equal(await count(".you, .computer"), 0);
    for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await type(key);
    assert.match((await board())[2], /bottom: you/);
    await replied();
    await shoot("dark");
    await assertIsAccessible();
    await type("u");
    assert.equal(await count(".you, .computer"), 0);
    assert.equal(await finish(type, [1, 6, 1]), "The computer wins.");
    await assertLine("computer");
    await type("n");
    assert.equal(await count(".you, .computer"), 0);

    // In one task, so that the keys arrive before the reply.
    await page.evaluate(() => [..."12u"].forEach((key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }))));
    await page.waitForTimeout(800);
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
      await type(wasm.table_move(6, mine, filled) + 1);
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

  await test("with the visitor first on 7×6 the top level is strong, says when it is proved, and never freezes", {}, async () => {
    await pick("You");
    assert(await page.getByRole("radio", { name: "Strong" }).isChecked());
    await page.evaluate(() => {
      globalThis.longest = 0;
      let last = performance.now();
      setInterval(() => ((longest = Math.max(longest, performance.now() - last)), (last = performance.now())), 5);
    });
    await click(4);
    await replied();
    assert.match(await page.textContent("#proof"), /not proved/);
    // A search in one piece would block the page for all of its 900 ms.
    assert((await page.evaluate(() => longest)) < 700);
    for (const [button, left] of [["#undo", 2], ["#new", 0]]) {
      await page.evaluate((button) => [".column:nth-child(4)", button].forEach((it) => document.querySelector(it).click()), button);
      await page.waitForTimeout(1200);
      assert.equal(moves().length, left, `${button} cancels the thinking`);
    }
    assert.equal(await finish(click, [1, 7, 1, 2]), "The computer wins.");
    assert.match(await page.textContent("#proof"), /^Proved: from its move \d+ on/);
  });

  await test("hints are words, and what is not known says so", phone, async () => {
    await go("#board=7x6&first=you&moves=112233");
    assert.equal((await marks()).join(""), "");
    await page.tap("#hints");
    assert.equal((await marks())[3], "Win");
    assert.match((await board())[3], /Hint: a win$/);
    await go("#board=7x6&first=computer&hints=on&moves=11223");
    await page.waitForFunction(() => document.querySelectorAll("#marks .loss").length >= 6);
    await assertIsAccessible();
    await shoot("hints");
    await go("#board=6x5&first=you&hints=on&moves=1564234336645624525233451621");
    assert.equal((await marks()).join(""), "Draw");
    await go("#first=you&hints=on");
    assert.deepEqual(await marks(), Array(7).fill("?"));
    assert.match((await board())[0], /not yet known$/);
    await type("h");
    assert.equal((await marks()).join(""), "");
  });

  await test("every level varies its play, and blocks a four if it sees it", {}, async () => {
    for (const [level, address] of [["easy", "board=7x6"], ["medium", "board=6x5"], ["best", "board=6x5"]]) {
      const seen = new Set();
      for (const random of [0, 0.99]) {
        await go(`#level=${level}&${address}`);
        await page.evaluate((random) => { Math.random = () => random; }, random);
        await type("n");
        await replied();
        seen.add(moves());
      }
      assert.equal(seen.size, 2, level);
    }
    await go("#level=medium&first=you&moves=17171");
    await replied();
    assert.equal(moves(), "171711");
  });

  await test("the address keeps the game and the settings, and a damaged one says why", {}, async () => {
    for (const name of ["Easy", "6×5", "You", "7×6", "6×5"]) await pick(name);
    assert(await page.getByRole("radio", { name: "You" }).isChecked(), "a change of board keeps who moves first");
    await click(2);
    await replied();
    const played = await board();
    await page.reload();
    await replied();
    assert.deepEqual(await board(), played);
    await pick("Medium");
    await page.goBack();
    await page.waitForFunction(() => document.querySelector(".you"));
    assert.deepEqual(await board(), played);
    assert(await page.getByRole("radio", { name: "Easy" }).isChecked());
    for (const [address, why] of [["moves=48", /move 2 is no column/], ["moves=1111111", /full column/],
      ["moves=12121212", /after the end/], ["level=<b>", /“level” must be/], ["%%%", /means nothing/]]) {
      await go(`#first=you&${address}`);
      assert.match(await page.textContent("#notice"), why);
      assert.equal(await count(".you, .computer"), 0);
    }
  });

  await test("keys go to the board after a control was clicked, and a double click plays one disc", {}, async () => {
    await pick("You");
    await pick("Easy");
    for (const key of [1, 2, 6]) await type(key), await replied();
    await type("ArrowRight");
    assert(await column(7).evaluate((it) => it === document.activeElement));
    assert.equal(moves().length, 6);
    await page.click("#new");
    await page.waitForSelector(".column:focus");
    await type("Enter");
    await replied();
    assert.match(moves(), /^4.$/);
    await page.evaluate(async () => {
      document.querySelector(".column").click();
      await new Promise((resolve) => setTimeout(resolve, 200));
      document.querySelector(".column").click();
    });
    await replied();
    assert.equal(await count(".you"), 2);
  });

  await test("two fours at once are both marked", {}, async () => {
    await go("#first=you&moves=3133322443664325445");
    assert.deepEqual([await count(".winning"), await count("#line path")], [7, 2]);
  });

  await test("the board fits a low screen, and no setting moves it", { ...phone, viewport: { width: 844, height: 340 } }, async () => {
    for (const size of ["6×5", "7×6"]) {
      await pick(size);
      const { x, y, height } = await page.locator("#table").boundingBox();
      assert(x >= 0 && y >= 0 && y + height <= 340, `${y} + ${height}`);
    }
    await shoot("landscape");
    await page.setViewportSize(phone.viewport);
    const tops = new Set();
    for (const name of ["Easy", "Medium", "Perfect", "You"]) {
      await pick(name);
      tops.add(await page.$eval("#frame", (frame) => frame.getBoundingClientRect().top + scrollY));
    }
    assert.equal(tops.size, 1);
  });

  await test("a missing or damaged module is reported", phone, async () => {
    const answer = (reply) => (route) => (reply ? route.fulfill(reply) : route.abort());
    for (const [files, reply] of [["wasm", { status: 404 }], ["wasm", { body: "not a module" }], ["wasm"], ["js"]]) {
      await page.route(`**/*.${files}`, answer(reply));
      await page.reload();
      assert.match(await page.textContent("#error:not(:empty)"), /didn’t load.*reload the page\.$/);
      assert(await page.isHidden("#game"));
    }
  });
} finally {
  await browser.close();
  server.close();
}
