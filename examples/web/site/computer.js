// The computer's moves and hints. It thinks in short slices, so the page stays alive and can cancel it.

/** A level takes any column whose score is within `slack` of the best. A win or a loss never is. */
export const LEVELS = { easy: { plies: 1, slack: 3 }, medium: { plies: 4, slack: 1 } };
const OUTCOMES = ["loss", "draw", "win"];
// In milliseconds.
const THINKING = 900, QUICK = 100, FRAME = 12;

const any = (list) => list[Math.floor(Math.random() * list.length)];
const columnsOf = (game) => [...Array(game.width).keys()];

/** Repeats `slice` until it has proved its answer or the time is up. Throws if `signal` is aborted. */
async function think(game, slice, time, signal, show = () => {}) {
  const end = performance.now() + time;
  for (;;) {
    signal.throwIfAborted();
    const pause = Math.min(end, performance.now() + FRAME);
    do slice(); while (!game.wasm.is_proved(game.width) && performance.now() < pause);
    show();
    if (game.wasm.is_proved(game.width)) return true;
    if (performance.now() >= end) return false;
    await new Promise((resolve) => setTimeout(resolve));
  }
}

/** The table's move, and its mirror image if the board is its own. */
function tableMoves(game, { mine, filled }) {
  const column = game.wasm.table_move(game.width, mine, filled);
  const owner = (x, row) => [mine, filled].map((discs) => (discs & game.bit(x, row)) !== 0n).join();
  const isSymmetric = game.cells.every(({ column, row }) => owner(column, row) === owner(game.width - 1 - column, row));
  return isSymmetric ? [column, game.width - 1 - column] : [column];
}

/** A strategy is perfect only while it has made all of its side's moves. */
function followsTable(game) {
  const isTables = (position, n) => position.turn === "you" || tableMoves(game, position).includes(game.positions[n + 1].column);
  return game.hasTable && game.positions.slice(0, -1).every(isTables);
}

/** After a rating, the columns that are proved as good as `chosen`: any draw, or the quickest win or slowest loss. */
function equals(game, chosen) {
  const { outcome, score } = game.wasm;
  const alike = columnsOf(game).filter((column) => outcome(column) >= 0 && outcome(column) === outcome(chosen));
  const best = Math.max(...alike.map(score));
  return alike.length ? alike.filter((column) => score(column) === best) : [chosen];
}

/** Resolves to a column, and whether it is proved to be a best one. */
export async function computerMove(game, signal) {
  const level = LEVELS[game.settings.level], { score } = game.wasm;
  if (level) {
    game.ask("rate_at_level", level.plies);
    const best = Math.max(...columnsOf(game).map(score)), slack = Math.abs(best) < 1000 ? level.slack : 0;
    return { column: any(columnsOf(game).filter((column) => score(column) >= best - slack)) };
  }
  const rate = () => game.ask("rate");
  // It leaves the table only where proofs come so quickly that the rest of the game is safe without it.
  if (followsTable(game)) {
    if (!(await think(game, rate, QUICK, signal))) return { column: any(tableMoves(game, game.now)), isProved: true };
    return { column: any(equals(game, columnsOf(game).reduce((a, b) => (score(b) > score(a) ? b : a)))), isProved: true };
  }
  const random = Math.random() * 2 ** 32;
  let column;
  if (!(await think(game, () => (column = game.ask("choose", random)), THINKING, signal))) return { column };
  await think(game, rate, QUICK, signal);
  return { column: any(equals(game, column)), isProved: true };
}

/** Calls `show` with each column's outcome, or undefined, as they become known. */
export function findHints(game, signal, show) {
  const outcomes = () => columnsOf(game).map((column) => OUTCOMES[game.wasm.outcome(column)]);
  return think(game, () => game.ask("rate"), THINKING, signal, () => show(outcomes()));
}
