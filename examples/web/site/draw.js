// Shows a game on the page.

import { LEVELS } from "./computer.js";
import { other } from "./game.js";

export const $ = (id) => document.getElementById(id);
export const columns = $("columns").children;

const HINTS = { win: "Win", draw: "Draw", loss: "Loss", unknown: "?" };

/** What stays the same throughout a game. */
export function setUp(game) {
  const { width, height, settings } = game, level = LEVELS[settings.level];
  for (const name of ["level", "board", "first"]) document.forms[0].elements[name].value = settings[name];
  $("best").textContent = game.hasTable ? "Perfect" : "Strong";
  const size = game.wasm.table_size(width).toLocaleString("en");
  $("about").textContent = level ? `The computer looks ${level.plies} ${level.plies > 1 ? "moves" : "move"} ahead, and likes threats and the centre.`
    : game.hasTable ? `The computer ${width === 7 ? "always wins" : "never loses"}, from a table of ${size} bytes.`
    : "There is no table for the second player on 7×6. The computer searches for up to a second a move, and can be beaten.";
  if (columns.length === width) return;
  $("columns").innerHTML = `<button class="column">${'<span class="cell"></span>'.repeat(height)}</button>`.repeat(width);
  $("numbers").innerHTML = [...columns].map((_, column) => `<span>${column + 1}</span>`).join("");
  $("marks").innerHTML = "<span></span>".repeat(width);
  $("line").setAttribute("viewBox", `0 0 ${width} ${height}`);
  $("highest").textContent = width;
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
  drawHints();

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
  $("proof").textContent = describeProof(game);
}

/** With no `outcomes`, it clears the hints. */
export function drawHints(outcomes) {
  [...columns].forEach((button, column) => {
    const hint = outcomes && button.getAttribute("aria-disabled") === "false" ? outcomes[column] ?? "unknown" : "";
    Object.assign($("marks").children[column], { className: hint, textContent: HINTS[hint] ?? "" });
    const said = hint && `. Hint: ${hint === "unknown" ? "not yet known" : `a ${hint}`}`;
    button.setAttribute("aria-label", button.dataset.label + said);
  });
}

function describeProof({ settings, hasTable, positions }) {
  if (settings.level !== "best" || hasTable) return "";
  const own = positions.slice(1).filter(({ turn }) => turn === "you");
  const since = own.findLastIndex(({ isProved }) => !isProved) + 1;
  return since < own.length ? `Proved: from its move ${since + 1} on, the computer has played perfectly.` : "The computer’s play is not proved yet.";
}
