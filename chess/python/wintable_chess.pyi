from typing import Literal, Protocol, TypeAlias

__all__ = ["UnknownPosition", "best_move", "moves", "probe"]

class _HasFen(Protocol):
    def fen(self) -> str: ...

_Verdict: TypeAlias = Literal["win", "win or draw", "draw", "loss or draw", "loss"]

class UnknownPosition(ValueError):
    """The text is no FEN, or the board is illegal, has a right to castle, or has no table."""

def probe(position: str | _HasFen) -> _Verdict:
    """The result for the side to move, with best play from the position's count towards the fifty-move rule."""

def best_move(position: str | _HasFen) -> str | None:
    """The move to play, such as "e7e8q", or None where the game is over. It keeps the outcome, and finishes a win."""

def moves(position: str | _HasFen) -> list[tuple[str, _Verdict]]:
    """Each legal move, with its result for the side that makes it."""
