/** A FEN, or an object that gives one, such as a game of chess.js. */
export type Position = string | { fen(): string };

/**
 * The result for the side to move, under the fifty-move rule. The tables know each position at a count of 0. At a
 * later count they can't always tell whether a win comes in time, and then they say so.
 */
export type Verdict = "win" | "win or draw" | "draw" | "loss or draw" | "loss";

/** Thrown where the text is no FEN, or the board is illegal, has a right to castle, or has no table. */
export class UnknownPosition extends Error {}

/** The result with best play. */
export function probe(position: Position): Verdict;

/**
 * The move to play, such as "e7e8q", or null where the game is over. It keeps the outcome. From a position that is won
 * at a count of 0, these moves mate, capture or move a pawn within fifty moves, whatever the defence.
 */
export function bestMove(position: Position): string | null;

/** Each legal move, with its result for the side that makes it. */
export function moves(position: Position): { move: string; verdict: Verdict }[];
