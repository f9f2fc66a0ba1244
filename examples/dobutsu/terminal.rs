//! One game, with the person moving first from the bottom.

use std::{error::Error, io};

use wintable::{Game, Outcome, Strategy, StrategyTable};

use crate::rules::{Board, CHICK, Dobutsu, ELEPHANT, GIRAFFE, HAND, Move, START, THEIRS};

const LETTERS: [char; 6] = ['.', 'C', 'E', 'G', 'L', 'H'];

pub fn play(table: StrategyTable<'_>) -> Result<(), Box<dyn Error>> {
    println!(
        "Your Chick, Elephant, Giraffe, Lion and Hen are the capitals. Move as in b2b3, and drop as in C*a2."
    );
    let (player, mut board) = (Strategy::new(Dobutsu, table), START);
    let mut lines = io::stdin().lines();
    loop {
        draw(board);
        let legal = moves(board);
        if legal.is_empty() {
            announce(Dobutsu.ended(board).unwrap_or(Outcome::Loss));
            return Ok(());
        }
        board = loop {
            let Some(line) = lines.next().transpose()? else { return Ok(()) };
            match legal.iter().find(|(name, _)| name.eq_ignore_ascii_case(line.trim())) {
                Some(&(_, next)) => break next,
                None => {
                    let names: Vec<_> = legal.iter().map(|(name, _)| name.as_str()).collect();
                    println!("That is no legal move. These are: {}", names.join(" "));
                }
            }
        };
        let Some(reply) = player.best_move(board) else {
            draw(board.turned());
            announce(Dobutsu.ended(board).unwrap_or(Outcome::Loss).flip());
            return Ok(());
        };
        println!("The table plays {}.", name(reply, |rank| 3 - rank));
        board = player.play(board, reply).ok_or("the strategy's move is illegal")?;
    }
}

fn announce(for_the_person: Outcome) {
    let winner = if for_the_person == Outcome::Win { "You win" } else { "The table wins" };
    println!("{winner}: a lion can be taken, or has reached the far rank safely.");
}

fn moves(board: Board) -> Vec<(String, Board)> {
    let mut moves = Vec::new();
    if Dobutsu.ended(board).is_none() {
        Dobutsu.moves(board, |a_move, next| moves.push((name(a_move, |rank| rank), next)));
    }
    moves
}

/// `shown` turns the mover's rank into the person's.
fn name((from, to): Move, shown: fn(u8) -> u8) -> String {
    let square = |square: u8| format!("{}{}", char::from(b'a' + square % 3), 1 + shown(square / 3));
    match from.checked_sub(HAND) {
        Some(piece) => format!("{}*{}", LETTERS[usize::from(piece)], square(to)),
        None => square(from) + &square(to),
    }
}

fn draw(board: Board) {
    let hand = |board: Board| -> String {
        let letters =
            |piece| LETTERS[piece as usize].to_string().repeat(board.in_hand(piece) as usize);
        [CHICK, ELEPHANT, GIRAFFE].map(letters).concat()
    };
    println!("\n   a b c");
    for rank in (0..4u8).rev() {
        let letter = |file: u8| match board.piece(3 * rank + file) {
            piece @ THEIRS.. => LETTERS[(piece - THEIRS) as usize].to_ascii_lowercase(),
            piece => LETTERS[piece as usize],
        };
        let hand = match rank {
            0 => hand(board),
            3 => hand(board.turned()).to_lowercase(),
            _ => String::new(),
        };
        println!(
            "{}",
            format!("{}  {} {} {}   {hand}", rank + 1, letter(0), letter(1), letter(2)).trim_end()
        );
    }
}
