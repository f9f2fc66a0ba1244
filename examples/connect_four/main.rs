//! Play Connect Four against a table that always wins. Run it with `--release`.
//!
//! With the argument `7x6` or `6x5` it plans that board's table instead, and saves it here.

mod rules;

use std::{
    env,
    error::Error,
    fs,
    io::{self, Write},
};

use rules::{Board, ConnectFour, START};
use wintable::{
    Game, Outcome, Strategy, StrategyTable,
    file::TableFile,
    generate::{Planner, Side},
};

const GAME: ConnectFour<7, 6> = ConnectFour { symmetry: true };

fn main() -> Result<(), Box<dyn Error>> {
    match env::args().nth(1).as_deref() {
        None => play(),
        Some("7x6") => save("7x6", Planner::new(GAME).side(Side::First).memory(2 << 30)),
        Some("6x5") => save("6x5", Planner::new(ConnectFour::<6, 5> { symmetry: true })),
        Some(other) => Err(format!("expected 7x6, 6x5 or no argument, found {other}").into()),
    }
}

fn path(size: &str) -> String {
    format!("{}/examples/connect_four/{size}.wintable", env!("CARGO_MANIFEST_DIR"))
}

fn save<const W: u32, const H: u32>(
    size: &str,
    planner: Planner<ConnectFour<W, H>>,
) -> Result<(), Box<dyn Error>> {
    let planner = planner.limit(30_000_000).progress(|progress| eprint!("\r{progress:<60}"));
    let plan = planner.plan([START])?;
    eprintln!();
    println!("{size}: {}", plan.summary());
    let file = TableFile::new(&format!("connect-four-{size}"), plan.table())?;
    Ok(fs::write(path(size), file.to_vec())?)
}

fn play() -> Result<(), Box<dyn Error>> {
    let missing = |cause| format!("can't read {}: {cause}; the argument 7x6 makes it", path("7x6"));
    let bytes = fs::read(path("7x6")).map_err(missing)?;
    let table = StrategyTable::from_file(&bytes, "connect-four-7x6")?;
    let player = Strategy::new(GAME, table);
    println!("You are O. X moves first, from a table of {} bytes.", table.size());

    let (mut board, mut lines) = (START, io::stdin().lines());
    while let Some(column) = player.best_move(board) {
        board = player.play(board, column).expect("its move is legal");
        println!("\nX plays {}.\n{}", column + 1, draw(board));
        if GAME.ended(board) == Some(Outcome::Loss) {
            println!("X has four in a row.");
            break;
        }
        board = loop {
            print!("Your column, 1 to 7, or q to quit: ");
            io::stdout().flush()?;
            let line = lines.next().transpose()?;
            let Some(line) = line.filter(|line| line.trim() != "q") else {
                println!();
                return Ok(());
            };
            let column = line.trim().parse::<u32>().ok().and_then(|column| column.checked_sub(1));
            match column.and_then(|column| player.play(board, column)) {
                Some(next) => break next,
                None => println!("That is no open column."),
            }
        };
    }
    Ok(())
}

/// The board when O is to move.
fn draw(Board { mine, filled }: Board) -> String {
    let mut picture = String::new();
    for row in (0..6).rev() {
        for column in 0..7 {
            let has = |discs: u64| discs & (1 << (7 * column + row)) != 0;
            picture += if has(mine) {
                " O"
            } else if has(filled) {
                " X"
            } else {
                " ."
            };
        }
        picture += "\n";
    }
    picture + " 1 2 3 4 5 6 7"
}
