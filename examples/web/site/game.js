// A game: its settings, its positions and what is proved of them, and its form in the address.

const CHOICES = { board: ["7x6", "6x5"], level: ["best", "easy", "medium"], first: ["computer", "you"], hints: ["off", "on"] };
/** Other names that an address may use, such as those on the screen. */
const ALIASES = new Map([["hard", "best"], ["perfect", "best"], ["strong", "best"], ["7×6", "7x6"], ["6×5", "6x5"]]);
const DIRECTIONS = [0, 1, 2, 3];

/** Outcomes, as the module numbers them. One side's is `WIN` less the other's. */
export const [LOSS, DRAW, WIN] = [0, 1, 2];

export const other = (side) => (side === "you" ? "computer" : "you");

export class Game {
  constructor(wasm, settings) {
    this.wasm = wasm;
    this.settings = settings;
    [this.width, this.height] = settings.board.split("x").map(Number);
    const turn = settings.first, isSmall = this.width === 6;
    // Each has the side to move, and the move that led to it. For each side, `onTable` says whether the
    // table has made all of its moves, and `floor` is the outcome that it is proved able to force.
    // `provedBest` is set once the engine has proved that a column is a best one.
    this.positions = [{
      mine: 0n, filled: 0n, turn, outcomes: [],
      // The first player wins on 7×6, where the table covers only that side. 6×5 is a draw.
      onTable: { [turn]: true, [other(turn)]: isSmall },
      floor: { [turn]: isSmall ? DRAW : WIN, [other(turn)]: isSmall ? DRAW : LOSS },
    }];
  }

  /** The game that an address describes. If that is damaged, a new one and the reason. */
  static fromAddress(wasm, hash) {
    // Sites that pass a link on add parts of their own, after `&` or `?`. Those are ignored.
    const given = new URLSearchParams(hash.slice(1).replaceAll("?", "&")), settings = {};
    let fault;
    for (const [name, choices] of Object.entries(CHOICES)) {
      const word = given.get(name)?.toLowerCase() ?? choices[0], choice = ALIASES.get(word) ?? word;
      settings[name] = choices.includes(choice) ? choice : choices[0];
      if (choice !== settings[name]) fault ||= `“${name}” must be ${choices.join(" or ")}`;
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

  /** Whether the computer had a table at the start. */
  get hasTable() {
    return this.positions[0].onTable.computer;
  }

  get openColumns() {
    return [...Array(this.width).keys()].filter((column) => this.ask("landing", column));
  }

  /** The table's move, and its mirror image if the board is its own. None if the side to move is off the table. */
  get tableMoves() {
    const { mine, filled, turn, onTable } = this.now;
    if (!onTable[turn]) return [];
    if (this.now.tableMoves) return this.now.tableMoves;
    const column = this.ask("table_move"), mirror = (column) => this.width - 1 - column;
    const owner = (column, row) => [mine, filled].map((discs) => (discs & this.bit(column, row)) !== 0n).join();
    const isSymmetric = this.cells.every(({ column, row }) => owner(column, row) === owner(mirror(column), row));
    return (this.now.tableMoves = isSymmetric ? [column, mirror(column)] : [column]);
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
    const { mine, filled, turn, onTable } = this.now, disc = this.ask("landing", column);
    if (!disc) return false;
    this.positions.push({
      mine: mine ^ filled, filled: filled | disc, turn: other(turn), disc, column, outcomes: [],
      onTable: { ...onTable, [turn]: this.tableMoves.includes(column) },
      floor: this.floorAfter(column),
    });
    if (this.ask("is_over")) {
      const outcome = this.lines.length ? WIN : DRAW;
      this.now.floor = { [turn]: outcome, [other(turn)]: WIN - outcome };
    }
    return true;
  }

  /** What each side is proved able to force once `column` is played. */
  floorAfter(column) {
    const { turn, floor, outcomes, provedBest } = this.now, outcome = outcomes[column];
    if (outcome !== undefined) return { [turn]: outcome, [other(turn)]: WIN - outcome };
    // No move lowers the other side's floor, but only the table's or a best one is sure to keep the mover's.
    return column === provedBest || this.tableMoves.includes(column) ? { ...floor } : { ...floor, [turn]: LOSS };
  }

  /** Rates the columns for one slice, and keeps what that has proved. */
  rate() {
    const { turn, floor, outcomes } = this.now, columns = this.openColumns;
    this.ask("rate");
    for (const column of columns) if (this.wasm.outcome(column) >= 0) outcomes[column] = this.wasm.outcome(column);
    const floors = (side) => columns.map((column) => this.floorAfter(column)[side]);
    floor[turn] = Math.max(floor[turn], ...floors(turn));
    floor[other(turn)] = Math.min(...floors(other(turn)));
  }

  /** The columns in which a disc of `side` would make four now. */
  fours(side) {
    const { mine, filled, turn } = this.now, others = side === turn ? mine ^ filled : mine;
    const makesFour = (disc) => DIRECTIONS.some((direction) => this.wasm.winning_line(this.width, others, filled | disc, direction));
    return this.openColumns.filter((column) => makesFour(this.ask("landing", column)));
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
    const lines = DIRECTIONS.map((direction) => this.ask("winning_line", direction)).filter(Boolean);
    return lines.map((line) => this.cells.filter(({ column, row }) => line & this.bit(column, row)));
  }
}
