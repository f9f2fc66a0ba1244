// Plays one whole game in headless Firefox. `scripts/web test` runs it.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { serve } from "./serve.mjs";

const puppeteer = createRequire(import.meta.url)("puppeteer-core");
const { server, url } = await serve(process.argv[2], 0);
const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, timeout: 120_000 });
try {
  const page = await browser.newPage(), errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.setViewport({ width: 500, height: 900 });
  await page.goto(`${url}#hints=on`);
  const settled = () => page.waitForFunction(() => /Your turn|win|draw/.exec(document.getElementById("status").textContent)?.input);
  let status, turns = 0;
  while ((status = await (await settled()).jsonValue()) === "Your turn.") {
    assert(turns < 21, "the game never ends");
    const open = await page.$$(".column[aria-disabled=false]");
    assert.match(await open[0].evaluate((column) => column.getAttribute("aria-label")), /Hint: /);
    await open[(3 + 2 * turns++) % open.length].click();
  }
  assert.equal(status, "The computer wins.");
  assert((await page.$$(".winning")).length >= 4);
  assert.deepEqual(errors, []);
  console.log(`ok: a whole game in ${await browser.version()}`);
} finally {
  await browser.close();
  server.close();
}
