// Serves the built page to this machine alone. A browser won't fetch a module from a file: address.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

const TYPES = { html: "text/html; charset=utf-8", css: "text/css", js: "text/javascript", wasm: "application/wasm" };

/** Resolves to the server and its address. Port 0 takes any that is free. */
export function serve(site, port) {
  const server = createServer(async (request, response) => {
    const [, name, ending] = /^\/(\w+\.(html|css|js|wasm))$/.exec(request.url.split("?")[0].replace(/^\/$/, "/index.html")) ?? [];
    const body = name && (await readFile(`${site}/${name}`).catch(() => null));
    if (body) response.writeHead(200, { "Content-Type": TYPES[ending], "Cache-Control": "no-cache" }).end(body);
    else response.writeHead(404).end("Not found");
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject);
    server.listen(port, "127.0.0.1", () => resolve({ server, url: `http://127.0.0.1:${server.address().port}/` }));
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [site, port] = process.argv.slice(2);
  try {
    console.log(`Play at ${(await serve(site, Number(port))).url} (Ctrl-C stops)`);
  } catch (error) {
    console.error(`error: can't serve on port ${port} (${error.code}); try scripts/web serve PORT with another`);
    process.exitCode = 1;
  }
}
