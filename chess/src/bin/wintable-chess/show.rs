//! Boards and moves as a player reads them.

use wintable::Game;
use wintable_chess::{Board, Chess, Colour, Error, Kind, Move, Position};

/// Eight lines with White at the bottom, and one that names the files.
pub fn diagram(board: &Board) -> String {
    let mut text = String::new();
    for rank in (0..8).rev() {
        text += &format!("{} ", rank + 1);
        for file in 0..8 {
            text.push(' ');
            text.push(match board.man(8 * rank + file) {
                Some((Colour::White, kind)) => kind.letter(),
                Some((Colour::Black, kind)) => kind.letter().to_ascii_lowercase(),
                None => '.',
            });
        }
        text.push('\n');
    }
    text + "   a b c d e f g h\n"
}

/// A legal move in standard algebraic notation, such as `Rae1`, `bxa8=Q+` or `Qg7#`.
pub fn algebraic(board: &Board, a_move: Move) -> Result<String, Error> {
    let next = Position::try_from(&board.play(a_move)?)?;
    let uci = a_move.to_string();
    let [file, rank, to] = [&uci[..1], &uci[1..2], &uci[2..4]];
    let man = board.man(a_move.from);
    let takes = next.ending().men() < Position::try_from(board)?.ending().men();

    // The other like men that could go there.
    let can_go = |&from: &u8| {
        from != a_move.from && board.man(from) == man && board.play(Move { from, ..a_move }).is_ok()
    };
    let rivals = Vec::from_iter((0..64).filter(can_go));
    let shares_file = rivals.iter().any(|from| from % 8 == a_move.from % 8);
    let shares_rank = rivals.iter().any(|from| from / 8 == a_move.from / 8);
    let mut text = match man.map_or(Kind::Pawn, |(_, kind)| kind) {
        Kind::Pawn => (if takes { file } else { "" }).to_owned(),
        kind if rivals.is_empty() => kind.letter().to_string(),
        kind if !shares_file => format!("{}{file}", kind.letter()),
        kind if !shares_rank => format!("{}{rank}", kind.letter()),
        kind => format!("{}{file}{rank}", kind.letter()),
    };
    text += if takes { "x" } else { "" };
    text += to;
    if let Some(kind) = a_move.promotion {
        text += &format!("={}", kind.letter());
    }
    if next.is_check() {
        text.push(if Chess.ended(next).is_some() { '#' } else { '+' });
    }
    Ok(text)
}

/// Numbered from 1, in lines of up to 80 characters. `first` is the side that starts.
pub fn score_sheet(first: Colour, moves: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    let skipped = usize::from(first == Colour::Black);
    for (ply, a_move) in (skipped..).zip(moves) {
        let entry = match ply % 2 {
            0 => format!("{}. {a_move}", ply / 2 + 1),
            _ if ply == skipped => format!("1... {a_move}"),
            _ => a_move.clone(),
        };
        match lines.last_mut() {
            Some(line) if line.len() + entry.len() < 80 => *line += &format!(" {entry}"),
            _ => lines.push(entry),
        }
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_names_as_much_of_its_square_as_tells_like_men_apart() {
        for (fen, a_move, expected) in [
            ("7k/8/8/8/8/8/4K3/R4R2 w", "a1c1", "Rac1"),
            ("7k/8/8/R7/8/8/4K3/R7 w", "a1a3", "R1a3"),
            ("7k/8/8/8/8/8/8/R3KR2 w", "a1c1", "Rc1"),
            ("8/7k/8/8/8/Q7/4K3/Q1Q5 w", "a1b2", "Qa1b2"),
        ] {
            assert_eq!(
                algebraic(&fen.parse().unwrap(), a_move.parse().unwrap()).unwrap(),
                expected
            );
        }
    }
}
