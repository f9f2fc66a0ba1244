use hexapawn::{ORACLE, rules::START};

fn main() {
    ORACLE.moves(START, |a_move, outcome| println!("opening {a_move:?}: {outcome:?}"));

    let mut position = START;
    while let Some(best) = ORACLE.best_move(position) {
        println!("{best:?}");
        position = ORACLE.play(position, best).expect("a best move is legal");
    }
    println!("for the side to move: {:?}", ORACLE.outcome(position));
}
