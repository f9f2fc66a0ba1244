//! `wintable play`

use std::io::{self, BufRead, IsTerminal, Read, Write};

use wintable::registry::Entry;

use crate::error::Error;
use crate::games::{BuiltIn, Position, Step};
use crate::query::{Query, label, quote};

/// No move is this long, so the rest of a longer line is dropped unread.
const LONGEST_REPLY: u64 = 200;
const FAREWELL: &str = "You left the game.";

/// `side` is the name of the user's player, if it has been chosen.
pub fn run(
    game: &Entry,
    query: Query,
    side: Option<&str>,
    out: &mut impl Write,
) -> Result<(), Error> {
    let BuiltIn { rules, play_limit: (at, limit), start, .. } = BuiltIn::of(game)?;
    if query[at] > limit {
        let label = label(&game.arguments[at]);
        let found = query[at];
        let why = format!("too large to play by hand: the limit for {label} is {limit}");
        return Err(Error::Failed(format!("{why}, found {found}")));
    }
    let mut position = start(query);
    writeln!(out, "{}\n{rules}\n\nThe game starts with {position}.", game.title)?;

    let side = if side.is_some() { side } else { ask_side(game, out)? };
    let Some(side) = side else { return Ok(writeln!(out, "{FAREWELL}")?) };
    let mut earlier_turns = Vec::new();
    while let Some(best) = position.best_step() {
        if position.to_move() != side {
            writeln!(out, "{}", best.told)?;
            position = best.next;
            continue;
        }
        writeln!(out, "\nYour move, {side}: {position}")?;
        match ask_turn(rules, &*position, &best, !earlier_turns.is_empty(), out)? {
            Turn::Leave => return Ok(writeln!(out, "{FAREWELL}")?),
            Turn::Undo => {
                writeln!(out, "Your last move and its reply are taken back.")?;
                position = earlier_turns.pop().unwrap_or(position);
            }
            Turn::Move(step) => {
                writeln!(out, "{}", step.told)?;
                earlier_turns.push(std::mem::replace(&mut position, step.next));
            }
        }
    }
    let verdict = if position.winner() == side { "You win!" } else { "You lose." };
    Ok(writeln!(out, "{}, so {} wins. {verdict}", position.ending(), position.winner())?)
}

/// The name of the player that `text` means.
pub fn parse_side(game: &Entry, text: &str) -> Result<&'static str, String> {
    let [first, second] = game.players;
    let is_meant = |names: &[&str; 3]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
    match [[first, "1", "first"], [second, "2", "second"]].into_iter().find(is_meant) {
        Some([name, ..]) => Ok(name),
        None => Err(format!("expected {first} (1) or {second} (2), found {}", quote(text))),
    }
}

/// `None` if the user leaves.
fn ask_side(game: &Entry, out: &mut impl Write) -> Result<Option<&'static str>, Error> {
    let [first, second] = game.players;
    writeln!(out, "Do you play {first} (1), who moves first, or {second} (2)?")?;
    while let Some(reply) = ask(out)? {
        match parse_side(game, &reply) {
            Ok(side) => return Ok(Some(side)),
            Err(why) => writeln!(out, "Try again: {why}.")?,
        }
    }
    Ok(None)
}

enum Turn {
    Move(Step),
    Undo,
    Leave,
}

fn ask_turn(
    rules: &str,
    position: &dyn Position,
    best: &Step,
    can_undo: bool,
    out: &mut impl Write,
) -> Result<Turn, Error> {
    let choices = format!("Type {}; or hint, undo or quit.", position.choices());
    writeln!(out, "{choices}")?;
    while let Some(reply) = ask(out)? {
        let response = match reply.as_str() {
            "undo" | "back" if can_undo => return Ok(Turn::Undo),
            "undo" | "back" => "You have no move to take back.".into(),
            "hint" if best.next.winner() == position.to_move() => {
                format!("Hint: `{}` wins.", best.typed)
            }
            "hint" => format!("Hint: every move loses, but try `{}`.", best.typed),
            "help" | "?" => format!("{rules}\n{choices}"),
            "" => choices.clone(),
            _ => match position.parse_step(&reply) {
                Ok(step) => return Ok(Turn::Move(step)),
                Err(Some(why)) => format!("{} is not a move here: {why}.", quote(&reply)),
                Err(None) => format!("{} is not a move here.\n{choices}", quote(&reply)),
            },
        };
        writeln!(out, "{response}")?;
    }
    Ok(Turn::Leave)
}

/// The next reply, in lower case. `None` if the user quits or the input ends.
fn ask(out: &mut impl Write) -> Result<Option<String>, Error> {
    write!(out, "> ")?;
    out.flush()?;
    let line = read_line().map_err(|cause| Error::reading("standard input", &cause))?;
    // A terminal has echoed the end of the line, if there was one.
    if !io::stdin().is_terminal() || !line.ends_with('\n') {
        writeln!(out)?;
    }
    let reply = line.trim_start_matches('\u{feff}').trim().to_lowercase();
    let is_leaving = line.is_empty() || ["quit", "q", "exit"].contains(&reply.as_str());
    Ok((!is_leaving).then_some(reply))
}

fn read_line() -> io::Result<String> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let len = (&mut input).take(LONGEST_REPLY).read_until(b'\n', &mut line)?;
    if len as u64 == LONGEST_REPLY && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line.extend(b"...\n");
    }
    Ok(String::from_utf8_lossy(&line).into_owned())
}
