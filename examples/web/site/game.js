// A game: its settings and its positions, and their form in the address.

const CHOICES = { board: ["7x6", "6x5"], level: ["best", "easy", "medium"], first: ["computer", "you"], hints: ["off", "on"] };

export const other = (side) => (side === "you" ? "computer" : "you");

export class Game {
  constructor(wasm, settings) {
    this.wasm = wasm;
    this.settings = settings;
    [this.width, this.height] = settings.board.split("x").map(Number);
    // Each has the side to move, and the move that led to it.
    this.positions = [{ mine: 0n, filled: 0n, turn: settings.first }];
  }

  /** The game that an address describes. If that is damaged, a new one and the reason. */
  static fromAddress(wasm, hash) {
    const given = new URLSearchParams(hash.slice(1)), settings = {};
    let fault = [...given.keys()].some((name) => name !== "moves" && !Object.hasOwn(CHOICES, name)) && "it has a part that means nothing";
    for (const [name, choices] of Object.entries(CHOICES)) {
      settings[name] = choices.find((choice) => choice === given.get(name)) ?? choices[0];
      if (given.has(name) && given.get(name) !== settings[name]) fault ||= `“${name}” must be ${choices.join(" or ")}`;
    }
    const game = new Game(wasm, settings);
    for (const [number, digit] of [...(given.get("moves") ?? "")].entries()) {
      if (!(/[1-9]/.test(digit) && digit <= game.width)) fault ||= `move ${number + 1} is no column`;
      else if (game.ask("is_over")) fault ||= `move ${number + 1} comes after the end of the game`;
      else if (!game.play(digit - 1)) fault ||= `move ${number + 1} is in a full column`;
    }
    return fault ? { game: new Game(wasm, settings), fault } : { game };
  }

  get address() {
    const moves = this.positions.slice(1).map(({ column }) => column + 1).join("");
    return `#${new URLSearchParams({ ...this.settings, moves })}`;
  }

  get now() {
    return this.positions.at(-1);
  }

  /** On 7×6 the table covers only the first player. */
  get hasTable() {
    return this.width === 6 || this.settings.first === "computer";
  }

  get lastOwnTurn() {
    return this.positions.slice(0, -1).findLastIndex(({ turn }) => turn === "you");
  }

  /** Calls a function of the module on the current position. */
  ask(name, ...rest) {
    return this.wasm[name](this.width, this.now.mine, this.now.filled, ...rest);
  }

  /** Says whether the move was legal. */
  play(column) {
    const { mine, filled, turn } = this.now, disc = this.ask("landing", column);
    if (disc) this.positions.push({ mine: mine ^ filled, filled: filled | disc, turn: other(turn), disc, column });
    return disc !== 0n;
  }

  bit(column, row) {
    return 1n << BigInt(column * (this.height + 1) + row);
  }

  /** Every cell of the board, from the left and from the bottom. */
  get cells() {
    return Array.from({ length: this.width * this.height }, (_, n) => ({ column: Math.floor(n / this.height), row: n % this.height }));
  }

  /** The cells of each line of four or more. */
  get lines() {
    const lines = [0, 1, 2, 3].map((direction) => this.ask("winning_line", direction)).filter(Boolean);
    return lines.map((line) => this.cells.filter(({ column, row }) => line & this.bit(column, row)));
  }
}
