//! `wintable play`

use std::io::{self, BufRead, IsTerminal, Read, Write};

use wintable::registry::Entry;

use crate::{
    error::Error,
    games::BuiltIn,
    query::{Query, Side, label, quote},
};

/// No move is this long, so the rest of a longer line is dropped unread.
const LONGEST_REPLY: u64 = 200;

pub fn run<G: BuiltIn>(
    game: &Entry,
    query: Query,
    side: Option<Side>,
    out: &mut impl Write,
) -> Result<(), Error> {
    let (at, limit) = G::PLAY_LIMIT;
    if query[at] > limit {
        let (label, found) = (label(&game.arguments[at]), query[at]);
        let why = format!("too large to play by hand: the limit for {label} is {limit}");
        return Err(Error::Failed(format!("{why}, found {found}")));
    }
    let start = G::start(query);
    writeln!(out, "{}\n{}\n", game.title, G::RULES)?;
    writeln!(out, "The game starts with {start}.")?;

    let mut console = Console { game, out };
    let side = if side.is_some() { side } else { console.ask_side()? };
    let end = match side {
        Some(side) => console.play(start, side)?.map(|end| (end, side)),
        None => None,
    };
    let Some((end, side)) = end else {
        return Ok(writeln!(out, "You left the game.")?);
    };
    let verdict = if end.winner() == side { "You win!" } else { "You lose." };
    Ok(writeln!(out, "{}, so {} wins. {verdict}", end.ending(), end.winner().name(game))?)
}

pub fn parse_side(game: &Entry, text: &str) -> Result<Side, String> {
    let spellings = [(Side::First, "1", "first"), (Side::Second, "2", "second")];
    let spells = |&(side, digit, word): &(Side, &str, &str)| {
        [side.name(game), digit, word].iter().any(|name| name.eq_ignore_ascii_case(text))
    };
    let [first, second] = game.players;
    let found = spellings.into_iter().find(spells).map(|(side, ..)| side);
    found.ok_or_else(|| format!("expected {first} (1) or {second} (2), found {}", quote(text)))
}

struct Console<'a, W> {
    game: &'a Entry,
    out: &'a mut W,
}

impl<W: Write> Console<'_, W> {
    /// `None` if the user leaves.
    fn ask_side(&mut self) -> Result<Option<Side>, Error> {
        let [first, second] = self.game.players;
        writeln!(self.out, "Do you play {first} (1), who moves first, or {second} (2)?")?;
        while let Some(reply) = self.ask()? {
            match parse_side(self.game, &reply) {
                Ok(side) => return Ok(Some(side)),
                Err(why) => writeln!(self.out, "Try again: {why}.")?,
            }
        }
        Ok(None)
    }

    /// The final position, or `None` if the user leaves.
    fn play<G: BuiltIn>(&mut self, mut position: G, side: Side) -> Result<Option<G>, Error> {
        let mut earlier_turns = Vec::new();
        while let Some(best) = position.best_step() {
            let step = if position.to_move() == side {
                writeln!(self.out, "\nYour move, {}: {position}", side.name(self.game))?;
                match self.ask_turn(&position, &best, !earlier_turns.is_empty())? {
                    Turn::Leave => return Ok(None),
                    Turn::Undo => {
                        writeln!(self.out, "Your last move and its reply are taken back.")?;
                        position = earlier_turns.pop().unwrap_or(position);
                        continue;
                    }
                    Turn::Move(step) => {
                        earlier_turns.push(position.clone());
                        step
                    }
                }
            } else {
                best
            };
            writeln!(self.out, "{}", position.tell(self.game, step.0, &step.1))?;
            position = step.1;
        }
        Ok(Some(position))
    }

    fn ask_turn<G: BuiltIn>(
        &mut self,
        position: &G,
        (best, after_best): &(G::Move, G),
        can_undo: bool,
    ) -> Result<Turn<G>, Error> {
        let choices = format!("Type {}; or hint, undo or quit.", position.choices());
        writeln!(self.out, "{choices}")?;
        while let Some(reply) = self.ask()? {
            let response = match reply.as_str() {
                "undo" | "back" if can_undo => return Ok(Turn::Undo),
                "undo" | "back" => "You have no move to take back.".into(),
                "hint" if after_best.winner() == position.to_move() => {
                    format!("Hint: `{}` wins.", position.spell(*best))
                }
                "hint" => format!("Hint: every move loses, but try `{}`.", position.spell(*best)),
                "help" | "?" => format!("{}\n{choices}", G::RULES),
                "" => choices.clone(),
                _ => {
                    match position.parse_move(&reply).map(|a_move| (a_move, position.play(a_move)))
                    {
                        Ok((a_move, Some(next))) => return Ok(Turn::Move((a_move, next))),
                        Err(Some(why)) => format!("{} is not a move here: {why}.", quote(&reply)),
                        _ => format!("{} is not a move here.\n{choices}", quote(&reply)),
                    }
                }
            };
            writeln!(self.out, "{response}")?;
        }
        Ok(Turn::Leave)
    }

    /// The next reply, in lower case. `None` if the user quits or the input ends.
    fn ask(&mut self) -> Result<Option<String>, Error> {
        write!(self.out, "> ")?;
        self.out.flush()?;
        let line = read_line().map_err(|cause| Error::reading("standard input", &cause))?;
        // A terminal has echoed the end of the line, if there was one.
        if !io::stdin().is_terminal() || !line.ends_with('\n') {
            writeln!(self.out)?;
        }
        let reply = line.trim_start_matches('\u{feff}').trim().to_lowercase();
        let is_leaving = line.is_empty() || ["quit", "q", "exit"].contains(&reply.as_str());
        Ok((!is_leaving).then_some(reply))
    }
}

enum Turn<G: BuiltIn> {
    Move((G::Move, G)),
    Undo,
    Leave,
}

fn read_line() -> io::Result<String> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let len = (&mut input).take(LONGEST_REPLY).read_until(b'\n', &mut line)?;
    if len as u64 == LONGEST_REPLY && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        line.extend(b"...\n");
    }
    Ok(String::from_utf8_lossy(&line).into_owned())
}
