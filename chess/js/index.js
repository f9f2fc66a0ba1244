// The tables as a WebAssembly module. src/lib.rs says how the two talk, and index.d.ts what each function does.

import encoded from "./module.js";

const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
// The module never allocates, so its memory never moves.
const buffer = new Uint8Array(exports.memory.buffer, exports.buffer(), exports.capacity());
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class UnknownPosition extends Error {
  name = "UnknownPosition";
}

function ask(question, position) {
  const fen = typeof position?.fen === "function" ? position.fen() : position;
  if (typeof fen !== "string") throw new TypeError("a position is a FEN, or an object with a fen() method");
  const { read, written } = encoder.encodeInto(fen, buffer);
  if (read < fen.length) throw new UnknownPosition("this is no FEN: it is too long");
  const length = question(written);
  const answer = decoder.decode(buffer.subarray(0, Math.abs(length)));
  if (length < 0) throw new UnknownPosition(answer);
  return answer;
}

export function probe(position) {
  return ask(exports.probe, position);
}

export function bestMove(position) {
  return ask(exports.best_move, position) || null;
}

export function moves(position) {
  const lines = ask(exports.moves, position).split("\n").slice(0, -1);
  return lines.map((line) => line.split(",")).map(([move, verdict]) => ({ move, verdict }));
}
