// The computer's moves and hints. It thinks in short slices, so the page stays alive and can cancel it.

import { LOSS, WIN } from "./game.js";

export const LEVELS = { easy: { plies: 1, variety: 3 }, medium: { plies: 4, variety: 1 } };
/** In milliseconds of thought. */
const TIME = {
  frame: 12,
  /** For a move with no table. */
  move: 900,
  /** For a proof that lets it leave the table. So short that later proofs are safe, even after a reload. */
  toLeave: 300,
  /** For a move off the table's lines, where nothing is proved yet. */
  offTable: 3000,
  /** To carry a proof on. It needs far less, but a guess would break its word. */
  toKeep: 30_000,
  /** To find other columns that are as good as a proved one. */
  equals: 150,
  /** For hints and proofs while it is your turn. */
  yourTurn: 2500,
};
/** The slices that it spends on the quickest win or the slowest loss, once the outcome is proved. */
const DISTANCE_SLICES = 8;
/** It passes over no win that is this many plies off, or fewer. */
const NEAR = 5;

const any = (list) => list[Math.floor(Math.random() * list.length)];
const randomWord = () => Math.random() * 2 ** 32;

/** Lets the page draw and take input. Not by a timer, which a hidden tab runs at most once a second. */
function giveWay() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * Repeats `slice` until the engine has proved its answer, and says if that was in `time`. Throws if `signal` is aborted.
 * Only the time in `slice` counts, since the browser may keep the page waiting for any time between two frames.
 */
async function think(game, slice, time, signal, show = () => {}) {
  let timeLeft = time;
  for (;;) {
    signal.throwIfAborted();
    const start = performance.now();
    let spent;
    do {
      slice();
      spent = performance.now() - start;
    } while (!game.wasm.is_proved(game.width) && spent < Math.min(timeLeft, TIME.frame));
    timeLeft -= spent;
    show();
    if (game.wasm.is_proved(game.width)) return true;
    if (timeLeft <= 0) return false;
    await giveWay();
  }
}

/** After a rating, the columns that are proved as good as `chosen`, which is a best one. */
function equals(game, chosen) {
  const { distance } = game.wasm, outcome = game.now.outcomes[chosen];
  if (outcome === undefined || outcome === LOSS) return [chosen];
  const alike = game.openColumns.filter((column) => game.floorAfter(column).computer === outcome);
  const soonest = Math.min(...alike.map(distance));
  return outcome === WIN && soonest <= NEAR ? alike.filter((column) => distance(column) === soonest) : alike;
}

function timeForMove(game) {
  if (game.now.onTable.computer) return TIME.toLeave;
  if (game.now.floor.computer > LOSS) return TIME.toKeep;
  // A threat leaves no choice.
  if (game.fours("you").length) return 0;
  return game.hasTable ? TIME.offTable : TIME.move;
}

async function topMove(game, signal) {
  const random = randomWord(), choose = () => game.ask("choose", random);
  let column;
  const isProved = await think(game, () => (column = choose()), timeForMove(game), signal);
  if (!isProved) return game.now.onTable.computer ? any(game.tableMoves) : column;
  for (let slice = 0; slice < DISTANCE_SLICES; slice++) column = choose();
  if (game.wasm.is_proved(game.width)) game.now.provedBest = column;
  await think(game, () => game.rate(), TIME.equals, signal);
  return any(equals(game, column));
}

/** Resolves to the computer's column. */
export async function computerMove(game, signal) {
  const level = LEVELS[game.settings.level];
  const column = level ? game.ask("choose_at_level", level.plies, level.variety, randomWord()) : await topMove(game, signal);
  // Against two threats every move loses as soon, but you may have seen only one. One ply sees neither.
  const threats = game.fours("you"), isAnswer = [...threats, ...game.fours("computer")].includes(column);
  return threats.length && !isAnswer && level?.plies !== 1 ? any(threats) : column;
}

/** Whether the page has something to show on your turn that is not proved yet. */
export function hasQuestion(game) {
  const isOpen = ({ you, computer }) => you + computer < WIN;
  if (game.settings.hints === "on") return game.openColumns.some((column) => isOpen(game.floorAfter(column)));
  return game.settings.level === "best" && isOpen(game.now.floor);
}

/** Proves what it can on your turn, and calls `show` as it goes. */
export async function ponder(game, signal, show) {
  if (game.settings.hints === "on") return think(game, () => game.rate(), TIME.yourTurn, signal, show);
  // The outcome alone needs only the best column, which is much less work.
  await think(game, () => game.ask("choose", 0), TIME.yourTurn, signal);
  game.rate();
}
