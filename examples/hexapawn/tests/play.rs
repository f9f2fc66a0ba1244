use hexapawn::{
    ORACLE,
    rules::{Board, START},
};
use wintable::Outcome;

fn black_wins_every_line(board: Board) -> bool {
    let Some(best) = ORACLE.best_move(board) else {
        return board.to_move == 0;
    };
    let mut wins = true;
    ORACLE.moves(board, |a_move, _| {
        if board.to_move == 0 || a_move == best {
            wins &= black_wins_every_line(ORACLE.play(board, a_move).unwrap());
        }
    });
    wins
}

#[test]
fn the_second_player_always_wins() {
    assert_eq!(ORACLE.outcome(START), Some(Outcome::Loss));
    assert!(black_wins_every_line(START));
}

#[test]
fn a_pawn_steps_one_square_ahead() {
    assert_eq!(ORACLE.play(START, (1, 4)), Some(Board { pawns: [0o025, 0o700], to_move: 1 }));
    assert_eq!(ORACLE.play(START, (1, 3)), None);
}
