// Plays the built page in headless Chromium, as a user would. `scripts/web test` runs it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import {
  assertIsAccessible, assertIsInView, assertLine, assertNothingOverflows, board, choices, click, close, column, count, finish,
  go, marks, moves, page, pick, replied, says, shoot, site, status, stopClock, test, text, type,
} from "./driver.mjs";

const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
/** A start at which the computer has nothing to think about. */
const idle = { address: "#level=easy&first=you" };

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
  await page.waitForSelector("#columns:focus");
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

await test("touch plays the lower levels at 360 px, and nothing overflows", phone, async () => {
  for (const [size, level] of [["6×5", "Easy"], ["7×6", "Medium"]]) {
    await pick(size);
    await replied();
    await column(1).tap();
    await pick(level);
    await replied();
    assert.equal(await count(".you, .computer"), 1, "a new level starts a new game");
    assert.match(await finish((n) => column(n).tap(), [1, 2, 6]), /win|draw/);
    await assertNothingOverflows();
  }
  await shoot("phone");
});

await test("with the visitor first on 7×6 the top level says when it is proved, and never freezes", { address: "#first=you" }, async () => {
  assert(await page.getByRole("radio", { name: "Hard" }).isChecked());
  // A clock that moves only when it is read, and the most that it has moved within one task.
  await page.evaluate(() => {
    let now = 0, start = null;
    globalThis.longest = 0;
    performance.now = () => {
      if (start === null) (start = now), setTimeout(() => (start = null));
      longest = Math.max(longest, now - start);
      return (now += 10);
    };
  });
  await click(3);
  await replied();
  assert.match(await page.textContent("#proof"), /not proved/);
  const longest = await page.evaluate(() => (delete performance.now, globalThis.longest));
  assert(longest > 0 && longest < 100, `a search in one piece would take 900, and this took ${longest}`);
  for (const [button, left] of [["#undo", 2], ["#new", 0]]) {
    await page.evaluate((button) => [".column:nth-child(4)", button].forEach((it) => document.querySelector(it).click()), button);
    await page.waitForTimeout(1200);
    assert.equal(moves().length, left, `${button} cancels the thinking`);
  }
  assert.equal(await finish(click, [1, 7, 1, 2]), "The computer wins.");
  await page.click("#undo");
  await says("#proof", /^Proved: /);
});

await test("hints are words, and what is not known says so", { ...phone, ...idle }, async () => {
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
  await says("#thought", "Stopped thinking.");
  assert.equal((await marks()).join(" "), "? ? ? Win ? ? ?");
  assert.match((await board())[0], /Hint: unknown$/);
  await type("h");
  assert.equal((await marks()).join(""), "");
});

await test("hints show at once what the tables have proved", idle, async () => {
  await go("#hints=on&moves=4");
  assert.deepEqual(await marks(), Array(7).fill("Loss"));
  assert.equal((await text("#known")).trim(), "Proved: the computer can force a win.");
  await go("#board=6x5&first=you&hints=on");
  assert.equal(await text("#proof"), "Proved: best play gives a draw.");
  assert.match((await marks()).join(), /^((No win|Loss|Draw),){2}Draw,Draw(,(No win|Loss|Draw)){2}$/);
});

await test("what is proved of a position is there again after a reload", idle, async () => {
  await stopClock();
  await go("#first=you&moves=44444343333355575551");
  await says("#proof", "Proved: the computer can force a win.");
  await type(2);
  await replied();
  const notes = () => Promise.all(["#status", "#known", "#about"].map(text)), before = await notes();
  assert.equal(before[0], "The computer wins.");
  await page.reload();
  await replied();
  assert.deepEqual(await notes(), before);
});

await test("off the table's lines nothing is promised, and the engine plays", idle, async () => {
  for (const address of ["#board=7x6&level=best&first=computer&hints=on&moves=1415767", "#board=6x5&level=best&first=you&moves=313131"]) {
    await go(address);
    await says("#proof", "Proved: you can force a win.");
    assert.doesNotMatch(await page.innerText("main"), /always wins|never loses/);
    await click(3);
    assert.equal(await status(), "You win!");
    assert.doesNotMatch(await page.innerText("main"), /always wins|never loses|Proved/);
  }
  assert.deepEqual(await choices("#moves=171727"), [7]);
  assert.deepEqual(await choices("#moves=172737"), [4]);
});

await test("no outcome that the page infers disagrees with a search to the end", idle, async () => {
  const { checked, faults } = await page.evaluate(async () => {
    const { Game, WIN, other } = await import("./game.js");
    const wasm = (await WebAssembly.instantiateStreaming(fetch("connect_four_web.wasm"))).instance.exports;
    let seed = 1, checked = 0;
    const below = (n) => (seed = (seed * 48271) % 2147483647) % n, faults = [];
    for (let n = 0; n < 40; n++) {
      const { game } = Game.fromAddress(wasm, `#board=${n % 2 ? "6x5" : "7x6"}&first=${n % 4 < 2 ? "you" : "computer"}`);
      while (!game.ask("is_over")) {
        const { turn, floor } = game.now, inferred = { ...floor };
        if (game.cells.length - game.positions.length < 20) {
          do game.ask("rate"); while (!wasm.is_proved(game.width));
          const truth = Math.max(...game.openColumns.map(wasm.outcome));
          game.rate();
          if (inferred[turn] > truth || inferred[other(turn)] > WIN - truth || floor[turn] !== truth) faults.push(game.address);
          checked++;
        }
        // Mostly the table's moves, and otherwise any that makes no four, so that games are long.
        const quiet = game.openColumns.filter((column) => !game.fours(turn).includes(column));
        const wishes = [below(12) ? game.tableMoves : [], game.fours(other(turn)), quiet, game.openColumns].find((list) => list.length);
        game.play(wishes[below(wishes.length)]);
      }
    }
    return { checked, faults };
  });
  assert.deepEqual(faults, []);
  assert(checked > 100, `${checked}`);
});

await test("every level varies its play, the top one among proved equals", idle, async () => {
  assert((await choices("#level=easy")).length > 1);
  assert((await choices("#level=medium&board=6x5")).length > 1);
  await stopClock();
  await page.reload();
  assert.deepEqual(await choices("#board=6x5&moves=43344322"), [1, 3, 4, 5, 6], "every draw, and not the loss");
  assert.deepEqual(await choices("#moves=444365554344655733"), [2, 3], "every win");
  assert.deepEqual(await choices("#moves=414147"), [4], "a win on the spot is taken");
});

await test("a level that sees a threat blocks it, and one of two", idle, async () => {
  for (const level of ["medium", "best"]) {
    assert.deepEqual(await choices(`#level=${level}&first=you&moves=44444433332`), [1, 5]);
  }
  assert.deepEqual(await choices("#level=medium&first=you&moves=17171"), [1]);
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
    ["moves=12121212", /after the end/], ["level=<b>", /“level” must be/]]) {
    await go(`#first=you&${address}`);
    assert.match(await page.textContent("#notice"), why);
    assert.equal(await count(".you, .computer"), 0);
  }
});

await test("the address takes the names on the screen", idle, async () => {
  for (const [address, name] of [["level=best", "Hard"], ["level=hard", "Hard"], ["level=perfect", "Hard"], ["level=strong&first=you", "Hard"],
    ["level=Medium", "Medium"], ["board=6×5", "6×5"]]) {
    await go(`#${address}`);
    assert.equal(await text("#notice"), "");
    assert(await page.getByRole("radio", { name }).isChecked(), address);
  }
});

await test("at every size the notice stays in view, and nothing overflows", { address: "#moves=48&hints=on" }, async () => {
  assert.equal(moves(), "4");
  for (const [width, height] of [[1280, 800], [360, 640], [568, 320], [640, 360]]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => (scrollTo(0, 1000), (location.hash = "#moves=48&hints=on")));
    await page.waitForURL(/moves=4$/);
    assert.match(await text("#notice"), /damaged/);
    await assertIsInView("#notice");
    await assertNothingOverflows();
    await shoot(`notice-${width}x${height}`, { fullPage: false });
    await page.evaluate(() => (location.hash = "#board=6x5&first=you&hints=on"));
    await says("#marks", "Draw");
    await assertNothingOverflows();
    for (const part of ["#table", "#known", ...(width > height && height < 400 ? ["#controls"] : [])]) await assertIsInView(part);
    await shoot(`hints-${width}x${height}`, { fullPage: false });
  }
});

await test("the keyboard changes every setting, and Back keeps the focus", idle, async () => {
  await page.focus("#new");
  for (const setting of ["level=medium", "board=6x5", "first=computer"]) {
    await type("Tab");
    await type("ArrowRight");
    assert(page.url().includes(setting), setting);
  }
  await replied();
  await type(2);
  await replied();
  await page.evaluate(() => (location.hash = "#level=easy&first=you"));
  await column(7).focus();
  await page.goBack();
  await column(7).waitFor({ state: "detached" });
  assert(await column(6).evaluate((it) => it === document.activeElement));
});

await test("a refused write to the history stops nothing, and the address catches up", idle, async () => {
  await type(1);
  await replied();
  const first = moves();
  await page.evaluate(() => {
    history.pushState = history.replaceState = () => { throw new DOMException("too many writes", "SecurityError"); };
  });
  for (const key of ["n", 2]) await type(key);
  await replied();
  assert.deepEqual([await count(".you, .computer"), moves()], [2, first]);
  await page.evaluate(() => (delete history.pushState, delete history.replaceState));
  await page.waitForURL(/moves=2.$/);
  await page.goBack();
  assert.equal(moves(), first);
});

await test("keys go to the board after a control was clicked, and a double click plays one disc", {}, async () => {
  await pick("You");
  await pick("Easy");
  for (const key of [1, 2, 6]) await type(key), await replied();
  await type("ArrowRight");
  assert(await column(7).evaluate((it) => it === document.activeElement));
  assert.equal(moves().length, 6);
  await page.click("#new");
  await type("ArrowRight");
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

await test("time in which the computer can't think, as in a hidden tab, costs it no thought", idle, async () => {
  const [shown, hidden] = await page.evaluate(async () => {
    const [{ Game }, { computerMove }] = await Promise.all([import("./game.js"), import("./computer.js")]);
    /** One move, by a clock that ticks when it is read and jumps by `wait` whenever the computer has given way. */
    async function effort(wait) {
      const { exports } = (await WebAssembly.instantiateStreaming(fetch("connect_four_web.wasm"))).instance;
      const counts = { slices: 0, timers: 0 }, { setTimeout } = window;
      let now = 0, isRunning = false;
      performance.now = () => {
        if (!isRunning) {
          now += wait;
          isRunning = true;
          queueMicrotask(() => (isRunning = false));
        }
        return (now += 10);
      };
      window.setTimeout = (...rest) => (counts.timers++, setTimeout(...rest));
      const wasm = { ...exports, choose: (...rest) => (counts.slices++, exports.choose(...rest)) };
      await computerMove(Game.fromAddress(wasm, "#first=you&moves=4").game, new AbortController().signal);
      window.setTimeout = setTimeout;
      return counts;
    }
    return [await effort(0), await effort(1000)];
  });
  assert(shown.slices > 20, `${shown.slices}`);
  assert.equal(hidden.slices, shown.slices);
  assert.equal(hidden.timers, 0, "a hidden tab would make it wait a second or more for each");
});

await test("after a setting is chosen by keyboard, the board and the result are in view", idle, async () => {
  for (const [width, height] of [[1366, 650], [1280, 800], [500, 650], [640, 360]]) {
    await page.setViewportSize({ width, height });
    await go("#level=medium");
    await page.focus("#new");
    for (const key of ["Tab", "Tab", "Tab", "ArrowRight"]) await type(key);
    assert.match(page.url(), /first=you/);
    if (width > 1000) for (const part of ["#turn", "#table", "#controls"]) await assertIsInView(part);
    await type(1);
    for (const part of ["#turn", "#table"]) await assertIsInView(part);
    await assertNothingOverflows();
    await replied();
    await shoot(`keyboard-${width}x${height}`, { fullPage: false });

    await go("#level=easy&first=you&moves=112233");
    await page.evaluate(() => scrollTo(0, 150));
    await click(4);
    await assertIsInView("#turn");
  }
});

await test("a held key acts once", idle, async () => {
  /** Every press but the first is a repeat. */
  async function hold(key) {
    for (let press = 0; press < 2; press++) await page.keyboard.down(key), await replied();
    await page.keyboard.up(key);
  }
  for (const [key, discs] of [["1", 1], ["Enter", 2], ["7", 3], ["u", 2], ["h", 2]]) {
    await hold(key);
    assert.equal(await count(".you"), discs, key);
  }
  assert.match(page.url(), /hints=on/);
  await hold("ArrowLeft");
  assert(await column(5).evaluate((it) => it === document.activeElement), "but an arrow goes on");
});

await test("Space and Enter drop no disc after a click on a control", idle, async () => {
  for (const key of ["Space", "Enter"]) {
    for (const control of ["#hints", "#new", "[value=easy]"]) {
      await page.click(control);
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
      await type(key);
      assert.equal(await count(".you"), 0, `${key} after ${control}`);
    }
  }
});

await test("what another site adds to the address is ignored", idle, async () => {
  for (const address of ["#moves=414&utm_source=x", "#fbclid=1&moves=414&%%%", "#moves=414?utm_source=x"]) {
    await go(address);
    assert.deepEqual([moves(), await text("#notice")], ["414", ""], address);
  }
});

await test("the top level keeps its name and its promise when it finds moves of its own", idle, async () => {
  // The same game on any machine.
  await page.addInitScript(() => {
    let now = 0;
    performance.now = () => (now += 20);
    Math.random = () => 0.99;
  });
  await go("");
  const names = await text("[aria-label=Level]"), promise = await text("#about");
  await finish(async (n) => {
    assert.deepEqual([await text("[aria-label=Level]"), await text("#about")], [names, promise], page.url());
    await click(n);
  }, [4, 4, 3, 5, 5, 3, 2, 6]);
  assert.equal(await text("#about"), promise);
  const isOnTable = await page.evaluate(async () => {
    const { instance } = await WebAssembly.instantiateStreaming(fetch("connect_four_web.wasm"));
    return (await import("./game.js")).Game.fromAddress(instance.exports, location.hash).game.now.onTable.computer;
  });
  assert(!isOnTable, "the game has a move that is not the table's");
  for (const address of ["#first=you", "#moves=1415767"]) {
    await go(address);
    assert.equal(await text("[aria-label=Level]"), names);
    assert.doesNotMatch(await text("#about"), /table|search/);
  }
});

await test("a move that is proved best keeps the promise, though no time is left to rate it", idle, async () => {
  await stopClock();
  await page.reload();
  const { isOnTable, isWon } = await page.evaluate(async () => {
    const [{ Game, WIN }, { computerMove }] = await Promise.all([import("./game.js"), import("./computer.js")]);
    const { exports } = (await WebAssembly.instantiateStreaming(fetch("connect_four_web.wasm"))).instance;
    Math.random = () => 0.99;
    const { game } = Game.fromAddress({ ...exports, rate() {} }, "#moves=444443655553724655");
    game.play(await computerMove(game, new AbortController().signal));
    return { isOnTable: game.now.onTable.computer, isWon: game.now.floor.computer === WIN };
  });
  assert(!isOnTable, "the move is not the table's");
  assert(isWon);
});

await test("the page explains each hint that is not an outcome", idle, async () => {
  assert.match(await page.innerText("#notes"), /“No win” is a draw or a loss.*“No loss” a draw or a win.*“\?”/);
});

await test("two fours at once are both marked", idle, async () => {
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
  for (const name of ["Easy", "Medium", "Hard", "You"]) {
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
await close();
