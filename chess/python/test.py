"""Run it where the wheel is installed: `python test.py FENS ANSWERS`.

ANSWERS has a line for each FEN, with its verdict and its move. It also prints the time of a probe.
"""

import sys
import timeit
import unittest
from pathlib import Path

import wintable_chess
from wintable_chess import UnknownPosition, best_move, moves, probe

FENS, ANSWERS = (Path(path).read_text().splitlines() for path in sys.argv[1:])


class Promotion:
    def fen(self) -> str:
        return "8/5P1k/5K2/8/8/8/8/8 w - - 0 1"


class Wheel(unittest.TestCase):
    def test_it_answers_as_the_command_does(self) -> None:
        self.assertGreater(len(FENS), 600)
        self.assertEqual([f"{probe(fen)},{best_move(fen) or 'none'}" for fen in FENS], ANSWERS)

    def test_it_takes_an_object_with_a_fen(self) -> None:
        self.assertEqual((probe(Promotion()), best_move(Promotion())), ("win", "f7f8r"))
        self.assertLessEqual({("f7f8q", "draw"), ("f7f8r", "win")}, set(moves(Promotion())))

    def test_a_bad_position_gets_its_cause(self) -> None:
        for bad, words in [("", "no FEN"), ("4k3/8/8/8/8/8/8/4K2R w K -", "castle")]:
            self.assertRaisesRegex(UnknownPosition, words, probe, bad)
        for other in [None, 7, b"8/8/8/4k3/8/8/8/R3K3 w"]:
            self.assertRaisesRegex(TypeError, "a position is a FEN", probe, other)

    def test_it_has_its_type_hints(self) -> None:
        folder = Path(wintable_chess.__file__).parent
        self.assertTrue((folder / "py.typed").exists() and (folder / "__init__.pyi").exists())


seconds = min(timeit.repeat(lambda: [probe(fen) for fen in FENS], number=10, repeat=7))
print(f"a probe from Python takes {seconds / 10 / len(FENS) * 1e6:.2f} µs")
unittest.main(argv=sys.argv[:1])
