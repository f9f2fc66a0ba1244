// Shows a game on the page.

import { LEVELS, hasQuestion } from "./computer.js";
import { DRAW, LOSS, WIN, other } from "./game.js";

export const $ = (id) => document.getElementById(id);
export const columns = $("columns").children;

/** By your floor and the computer's: a hint's class, mark and words, and the line about a whole position. */
const PROVED = {
  [[WIN, LOSS]]: { kind: "win", mark: "Win", words: "a win", line: "Proved: you can force a win." },
  [[DRAW, DRAW]]: { kind: "draw", mark: "Draw", words: "a draw", line: "Proved: best play gives a draw." },
  [[LOSS, WIN]]: { kind: "loss", mark: "Loss", words: "a loss", line: "Proved: the computer can force a win." },
  [[DRAW, LOSS]]: { kind: "bound", mark: "No loss", words: "a draw or a win", line: "Proved: the computer can’t force a win." },
  [[LOSS, DRAW]]: { kind: "bound", mark: "No win", words: "a draw or a loss", line: "Proved: you can’t force a win." },
  [[LOSS, LOSS]]: { kind: "unknown", mark: "?", words: "unknown", line: "The outcome is not proved." },
};
const PENDING = { kind: "unknown", mark: "…", words: "still thinking" };
const proved = ({ you, computer }) => PROVED[[you, computer]];

/** What stays the same throughout a game. */
export function setUp(game) {
  const { width, height, settings } = game;
  for (const name of ["level", "board", "first"]) document.forms[0].elements[name].value = settings[name];
  if (columns.length === width) return;
  const focused = [...columns].indexOf(document.activeElement);
  $("columns").innerHTML = `<button class="column">${'<span class="cell"></span>'.repeat(height)}</button>`.repeat(width);
  $("numbers").innerHTML = [...columns].map((_, column) => `<span>${column + 1}</span>`).join("");
  $("marks").innerHTML = "<span></span>".repeat(width);
  $("line").setAttribute("viewBox", `0 0 ${width} ${height}`);
  $("highest").textContent = width;
  if (focused >= 0) columns[Math.min(focused, width - 1)].focus({ preventScroll: true });
}

export function draw(game, news, falling) {
  const { mine, filled, turn, disc } = game.now, { height, lines } = game, over = game.ask("is_over");
  [...columns].forEach((button, column) => {
    const next = turn === "you" ? game.ask("landing", column) : 0n, owners = [];
    [...button.children].forEach((cell, row) => {
      const bit = game.bit(column, row), owner = filled & bit ? (mine & bit ? turn : other(turn)) : "";
      const winning = lines.flat().some((cell) => cell.column === column && cell.row === row);
      const marks = { [owner]: owner, next: bit === next, last: bit === disc, falling: bit === falling, winning };
      cell.className = ["cell", ...Object.keys(marks).filter((name) => marks[name])].join(" ");
      cell.style.setProperty("--fall", height - row);
      cell.innerHTML = owner || marks.next ? `<svg aria-hidden="true"><use href="#${owner || "you"}"/></svg>` : "";
      if (owner) owners.push(owner);
    });
    const contents = owners.length ? `from the bottom: ${owners.join(", ")}` : "empty";
    button.dataset.label = `Column ${column + 1}, ${owners.length === height ? "full, " : ""}${contents}`;
    button.setAttribute("aria-disabled", !next);
  });

  const ends = lines.map((line) => [line[0], line.at(-1)]);
  const point = ({ column, row }) => `${column + 0.5} ${height - row - 0.5}`;
  const words = ({ column, row }) => `column ${column + 1}, row ${row + 1}`;
  $("line").innerHTML = ends.map((ends) => `<path d="M${ends.map(point).join("L")}"/>`).join("");
  $("move").textContent = [news, ...ends.map((ends) => `A line runs from ${ends.map(words).join(" to ")}.`)].join(" ");
  $("status").textContent = lines.length ? (turn === "you" ? "The computer wins." : "You win!")
    : over ? "A draw: the board is full."
    : turn === "you" ? "Your turn." : "The computer’s turn…";
  $("mark").setAttribute("href", `#${lines.length ? other(turn) : turn}`);
  $("mark").parentNode.toggleAttribute("hidden", over && !lines.length);
  $("undo").setAttribute("aria-disabled", game.lastOwnTurn < 0);
  $("hints").setAttribute("aria-pressed", game.settings.hints === "on");
  drawProofs(game, true);
}

/** The hints, and all else that changes as the computer thinks. */
export function drawProofs(game, isThinking) {
  const { settings, now } = game, isTop = settings.level === "best", hasHints = settings.hints === "on";
  [...columns].forEach((button, column) => {
    let hint = hasHints && button.getAttribute("aria-disabled") === "false" ? proved(game.floorAfter(column)) : undefined;
    if (isThinking && hint?.kind === "unknown") hint = PENDING;
    Object.assign($("marks").children[column], { className: hint?.kind ?? "", textContent: hint?.mark ?? "" });
    button.setAttribute("aria-label", button.dataset.label + (hint ? `. Hint: ${hint.words}` : ""));
  });

  const isShown = (isTop || hasHints) && !game.ask("is_over");
  say("proof", isShown ? proved(now.floor).line : "");
  const isOpen = isShown && now.turn === "you" && hasQuestion(game);
  say("thought", !isOpen ? "" : isThinking ? "Still thinking…" : "Stopped thinking.");
  say("about", describeLevel(game));
}

/** A screen reader would repeat a text that is set again. */
function say(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

function describeLevel({ settings, hasTable, positions, now, wasm, width }) {
  const level = LEVELS[settings.level], size = wasm.table_size(width).toLocaleString("en");
  if (level) return `The computer looks ${level.plies} ${level.plies > 1 ? "moves" : "move"} ahead, and likes threats and the centre.`;
  if (!hasTable) return "When you start on 7×6, the computer thinks for about a second a move, and can be beaten.";
  // An address can hold a game in which the computer has thrown away what its table would have got.
  if (now.floor.computer < positions[0].floor.computer) return "The computer plays the best moves that it can find, but promises nothing in this game.";
  return `The computer ${width === 7 ? "always wins" : "never loses"}. It has a table of ${size} bytes.`;
}
