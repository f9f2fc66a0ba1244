// Loads the module, and turns clicks, keys and addresses into moves.

import { computerMove, hasQuestion, ponder } from "./computer.js";
import { $, columns, draw, drawProofs, setUp } from "./draw.js";
import { Game } from "./game.js";

// Your disc lands before the reply falls, and the second half of a double click plays nothing.
const PAUSE = 450;
const RETRY = 1000;

const form = document.forms[0];
let wasm, game, thinking, retry, needsEntry;

function open() {
  const found = Game.fromAddress(wasm, location.hash);
  needsEntry = false;
  setUp((game = found.game));
  proceed(game.positions.length > 1 ? "The game goes on." : "New game.");
  // It stays for the whole game, so that the board doesn't move under a finger.
  $("notice").textContent = found.fault ? `This is a new game, since the address was damaged: ${found.fault}.` : "";
  if (found.fault) scrollTo(0, 0);
}

function start() {
  // So that Back returns to the game before.
  needsEntry ||= game.lastOwnTurn >= 0;
  setUp((game = new Game(wasm, { ...game.settings, ...Object.fromEntries(new FormData(form)) })));
  $("notice").textContent = "";
  proceed("New game.");
}

/** Safari refuses more than 100 writes in 30 seconds. The game then goes on, and the address catches up. */
function writeAddress() {
  clearTimeout(retry);
  try {
    if (needsEntry) history.pushState(null, "", game.address);
    else if (location.hash !== game.address) history.replaceState(null, "", game.address);
    needsEntry = false;
  } catch {
    retry = setTimeout(writeAddress, RETRY);
  }
}

function play(column) {
  const mover = game.now.turn === "you" ? "You" : "The computer";
  if (game.play(column)) {
    proceed(`${mover} played column ${column + 1}.`, game.now.disc);
    // Not before the end, so that the board doesn't move under a finger.
    if (game.ask("is_over")) showBoard();
  } else {
    $("move").textContent = "";
    $("status").textContent = `Column ${column + 1} is full. Your turn.`;
  }
}

function yourMove(column) {
  if (game.now.turn === "you" && !game.ask("is_over")) play(column);
}

function undo() {
  if (game.lastOwnTurn < 0) return;
  game.positions.length = game.lastOwnTurn + 1;
  proceed("Move taken back.");
}

function toggleHints() {
  game.settings.hints = game.settings.hints === "on" ? "off" : "on";
  proceed(`Hints are ${game.settings.hints}.`);
}

/** Every change comes through here, and cancels what the computer was thinking about. */
async function proceed(news, falling) {
  thinking?.abort();
  const { signal } = (thinking = new AbortController());
  writeAddress();
  draw(game, news, falling);
  if (game.ask("is_over")) return;
  try {
    if (game.now.turn === "computer") {
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE));
      const [column] = await Promise.all([computerMove(game, signal), pause]);
      signal.throwIfAborted();
      play(column);
    } else if (hasQuestion(game)) {
      await ponder(game, signal, () => drawProofs(game, true));
      drawProofs(game, false);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** Scrolls as little as shows the board and the line above it, which says whose turn it is or who has won. */
function showBoard() {
  for (const id of ["table", "turn"]) $(id).scrollIntoView({ block: "nearest" });
}

function select(column) {
  columns[column].focus({ preventScroll: true });
  showBoard();
}

function typeColumn(column) {
  // Otherwise the next arrow or Enter would go to the control that was used last.
  select(column);
  yourMove(column);
}

/** Selects the next column to the left or right, or the middle one if none is selected. */
function stepColumn(step) {
  const at = [...columns].indexOf(document.activeElement);
  select(at < 0 ? game.width >> 1 : (at + step + game.width) % game.width);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase(), step = { arrowleft: -1, arrowright: 1 }[key];
  const action = key >= 1 && key <= game.width ? () => typeColumn(key - 1) : { u: undo, n: start, h: toggleHints }[key];
  if (event.repeat && (action || key === "enter")) {
    // A held key acts once.
  } else if (action) {
    action();
  } else if (step && !form.contains(event.target)) {
    // Among radio buttons the arrows already have a meaning.
    stepColumn(step);
  } else return;
  event.preventDefault();
}

try {
  const response = await fetch("connect_four_web.wasm");
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  // Not instantiateStreaming, which fails on hosts that send the wrong content type.
  wasm = (await WebAssembly.instantiate(await response.arrayBuffer())).instance.exports;
  $("game").hidden = false;
  open();
  window.onpopstate = open;
  form.onchange = $("new").onclick = start;
  form.onsubmit = (event) => event.preventDefault();
  $("undo").onclick = undo;
  $("hints").onclick = toggleHints;
  // Listeners, since an `onclick` that returns false would cancel the click.
  $("columns").addEventListener("click", ({ target }) => target.closest(".column") && yourMove([...columns].indexOf(target.closest(".column"))));
  // A setting that was clicked gives the arrows back to the board, but to no column, where Space would drop a disc.
  // One that was reached by keyboard keeps them.
  form.addEventListener("click", ({ detail }) => detail > 0 && setTimeout(() => $("columns").focus({ preventScroll: true })));
  document.onkeydown = onKey;
} catch (error) {
  $("game").hidden = true;
  $("error").textContent = `The game didn’t load (${error.message}). Check your connection, and reload the page.`;
}
$("loading").hidden = true;
