use hexapawn::{
    TABLE,
    rules::{Hexapawn, START},
};
use wintable::Engine;

fn main() {
    let mut memory = [0; 512];
    let mut engine = Engine::new(Hexapawn, &mut memory).table(TABLE);
    engine.hints(START, |hint| println!("opening {:?}: {:?}", hint.a_move, hint.outcome()));

    let mut position = START;
    while let Some(best) = engine.choose(position, 0) {
        println!("{best:?}");
        position = engine.play(position, best).expect("a chosen move is legal");
    }
}
