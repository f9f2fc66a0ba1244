//! The catalogue, against the games that it describes.

use wintable::{
    games::{jgames, kitty_katty, mojo_jojo},
    registry::{self, GameId},
};

#[test]
fn finds_every_name_in_any_case() {
    let names = [
        (GameId::MojoJojo, &["mojo", "mojo-jojo", "jojo"][..]),
        (GameId::KittyKatty, &["kitty", "kitty-katty", "katty", "p21973"]),
        (GameId::Jgames, &["jgames", "janmansh", "jay"]),
    ];
    for ((id, names), entry) in names.into_iter().zip(registry::entries()) {
        assert_eq!((entry.id, entry.name, entry.aliases), (id, names[0], &names[1..]));
        for name in names {
            assert_eq!(registry::find(name), Some(entry));
            assert_eq!(registry::find(&name.to_uppercase()), Some(entry));
        }
    }
    assert_eq!(registry::entries().len(), names.len());
}

#[test]
fn finds_nothing_else() {
    for name in ["", "moj", "mojo ", "mojö", "kitty-katty-and-more"] {
        assert_eq!(registry::find(name), None);
    }
}

#[test]
fn names_the_players_as_the_games_do() {
    let players = |name| registry::find(name).unwrap().players;
    assert_eq!(players("mojo"), [mojo_jojo::Player::Mojo.name(), mojo_jojo::Player::Jojo.name()]);
    assert_eq!(
        players("kitty"),
        [kitty_katty::Player::Kitty.name(), kitty_katty::Player::Katty.name()]
    );
    assert_eq!(players("jgames"), [jgames::Player::Janmansh.name(), jgames::Player::Jay.name()]);
}
