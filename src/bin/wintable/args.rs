//! The command line.

use std::{
    ffi::{OsStr, OsString},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use lexopt::Arg::{Long, Short, Value};
use wintable::registry::{self, Entry};

use crate::query::{Field, Query, counted, quote, signature};
use crate::{error::Error, heap, heap::file::Sizes, judge::Input, play};

pub enum Command {
    Help,
    Version,
    List,
    Inspect { path: PathBuf, keys: Vec<u64> },
    Heap(heap::Request),
    Answer(&'static Entry, Query),
    Judge(&'static Entry, Input),
    Explain(&'static Entry, Query),
    Play { game: &'static Entry, query: Query, side: Option<&'static str> },
    Show { game: &'static Entry, ranges: Vec<RangeInclusive<i128>>, svg: Option<PathBuf> },
    Export(&'static Entry, PathBuf),
}

impl From<lexopt::Error> for Error {
    fn from(error: lexopt::Error) -> Self {
        Self::Usage(error.to_string())
    }
}

pub fn parse(mut parser: lexopt::Parser) -> Result<Command, Error> {
    let mut words = Vec::new();
    let mut flags = Flags::default();
    loop {
        let is_negative = |arg: &OsStr| matches!(arg.as_encoded_bytes(), [b'-', b'0'..=b'9', ..]);
        if let Some(number) = parser.try_raw_args().and_then(|mut raw| raw.next_if(is_negative)) {
            words.push(number);
            continue;
        }
        match parser.next()? {
            None => break,
            Some(Short('h') | Long("help")) => return Ok(Command::Help),
            Some(Short('V') | Long("version")) => return Ok(Command::Version),
            Some(Long(name)) => {
                let name = if name == "misère" { "misere" } else { name };
                let flag = all_flags().find(|&flag| flag == name).ok_or(Long(name).unexpected())?;
                flags.set(flag, &mut parser)?;
            }
            Some(Value(word)) => words.push(word),
            Some(other) => return Err(other.unexpected().into()),
        }
    }
    let command = interpret(&words, &mut flags)?;
    match all_flags().find(|flag| flags.take(flag).is_some()) {
        Some(flag) => Err(Error::Usage(format!("--{flag} doesn't go with the other arguments"))),
        None => Ok(command),
    }
}

/// The flags that stand alone, and those that take a value.
const SWITCHES: &[&str] = &["strict", "no-count", "sized", "unsized", "misere"];
const OPTIONS: &[&str] = &["name", "file", "as", "svg", "limit", "values", "emit"];

fn all_flags() -> impl Iterator<Item = &'static str> {
    SWITCHES.iter().chain(OPTIONS).copied()
}

/// A command takes the flags that it uses, so any that are left were misplaced.
#[derive(Default)]
struct Flags(Vec<(&'static str, OsString)>);

impl Flags {
    fn set(&mut self, flag: &'static str, parser: &mut lexopt::Parser) -> Result<(), Error> {
        let has_value = OPTIONS.contains(&flag);
        let value = if has_value { parser.value()? } else { OsString::new() };
        if self.take(flag).is_some() && has_value {
            return Err(Error::Usage(format!("--{flag} is given twice")));
        }
        self.0.push((flag, value));
        Ok(())
    }

    fn take(&mut self, flag: &str) -> Option<OsString> {
        let at = self.0.iter().position(|(given, _)| *given == flag)?;
        Some(self.0.swap_remove(at).1)
    }

    fn input(&mut self, file: Option<OsString>, strict: bool) -> Input {
        let path = file.filter(|path| path != "-").map(PathBuf::from);
        Input { path, strict, has_count: self.take("no-count").is_none() }
    }
}

fn interpret(words: &[OsString], flags: &mut Flags) -> Result<Command, Error> {
    let usage = |shape: &str| Err(Error::Usage(format!("expected `wintable {shape}`")));
    let [first, rest @ ..] = words else {
        return Err(Error::Usage(format!("expected a game ({}) or a command", known_games())));
    };
    Ok(match (&*first.to_string_lossy(), rest) {
        ("help", _) => Command::Help,
        ("list", []) => Command::List,
        ("list", _) => return usage("list"),
        ("inspect", [path, keys @ ..]) => Command::Inspect {
            path: path.into(),
            keys: keys.iter().map(key).collect::<Result<_, _>>()?,
        },
        ("inspect", _) => return usage("inspect FILE [KEY...]"),
        ("heap", [rules, heaps @ ..]) => heap(rules, heaps, flags)?,
        ("heap", _) => return usage("heap RULES [HEAP...]"),
        ("export", [game, path]) => Command::Export(find(game)?, path.into()),
        ("export", _) => return usage("export GAME FILE"),
        ("explain", [game, numbers @ ..]) => {
            let game = find(game)?;
            Command::Explain(game, query(game, numbers, false)?)
        }
        ("play", [game, numbers @ ..]) => {
            let game = find(game)?;
            let side = flags.take("as").map(|side| play::parse_side(game, &side.to_string_lossy()));
            let side = side.transpose().map_err(Error::Usage)?;
            Command::Play { game, query: query(game, numbers, false)?, side }
        }
        (command @ ("explain" | "play"), _) => return usage(&format!("{command} GAME NUMBER...")),
        ("show", [game, words @ ..]) => {
            let game = find(game)?;
            let svg = flags.take("svg").map(PathBuf::from);
            Command::Show { game, ranges: ranges(game, words)?, svg }
        }
        ("show", _) => return usage("show GAME [FROM..TO]..."),
        (_, []) => {
            let file = flags.take("file");
            let strict = flags.take("strict").is_some();
            Command::Judge(find(first)?, flags.input(file, strict))
        }
        (_, [word]) if is_file_and_no_number(word) => {
            return usage(&format!("{} --file {}", find(first)?.name, word.to_string_lossy()));
        }
        (_, numbers) => {
            let game = find(first)?;
            Command::Answer(game, query(game, numbers, flags.take("strict").is_some())?)
        }
    })
}

fn is_file_and_no_number(word: &OsString) -> bool {
    word.to_string_lossy().parse::<i128>().is_err() && Path::new(word).is_file()
}

fn known_games() -> String {
    registry::entries().iter().map(|game| game.name).collect::<Vec<_>>().join(", ")
}

fn find(name: &OsString) -> Result<&'static Entry, Error> {
    let name = name.to_string_lossy();
    registry::find(&name).ok_or_else(|| {
        Error::Usage(format!(
            "unknown game {}; the games are {}. For heap games such as Nim see `wintable heap`, \
             and for a game of your own, docs/your-own-game.md",
            quote(&name),
            known_games()
        ))
    })
}

fn wrong_count(game: &Entry, noun: &str, found: &[OsString]) -> Error {
    let expected = counted(game.arguments.len() as u64, noun);
    let name = game.name;
    let signature = signature(game);
    let count = found.len();
    Error::Usage(format!("{name} takes {expected} ({signature}), found {count}"))
}

fn query(game: &Entry, words: &[OsString], strict: bool) -> Result<Query, Error> {
    if words.len() != game.arguments.len() {
        return Err(wrong_count(game, "number", words));
    }
    let mut query = Query::default();
    for ((number, word), argument) in query.iter_mut().zip(words).zip(game.arguments) {
        *number =
            Field::of(argument, strict).parse(&word.to_string_lossy()).map_err(Error::Failed)?;
    }
    Ok(query)
}

fn ranges(game: &Entry, words: &[OsString]) -> Result<Vec<RangeInclusive<i128>>, Error> {
    if words.len() > game.arguments.len() {
        return Err(wrong_count(game, "range", words));
    }
    let parsed = words
        .iter()
        .zip(game.arguments)
        .map(|(word, of)| Field::of(of, false).parse_range(&word.to_string_lossy()));
    parsed.collect::<Result<_, _>>().map_err(Error::Failed)
}

fn heap(rules: &OsString, heaps: &[OsString], flags: &mut Flags) -> Result<Command, Error> {
    let rules = heap::rules::Rules::parse(&rules.to_string_lossy())?;
    let number = |label: &str, word: &OsString| {
        let parsed = Field::named(label, 0..=u64::MAX.into()).parse(&word.to_string_lossy());
        parsed.map(|number| number as u64).map_err(Error::Failed)
    };
    let task = if let Some(word) =
        heaps.iter().find(|word| word.to_string_lossy().starts_with("take:"))
    {
        let word = quote(&word.to_string_lossy());
        return Err(Error::Usage(format!(
            "expected a heap, found {word}; put rules with braces in quotes"
        )));
    } else if matches!(heaps, [word] if is_file_and_no_number(word) && number("", word).is_err()) {
        return Err(Error::Usage(format!("expected `--file {}`", heaps[0].to_string_lossy())));
    } else if !heaps.is_empty() {
        heap::Task::Sum(heaps.iter().map(|word| number("a heap", word)).collect::<Result<_, _>>()?)
    } else if let Some(path) = flags.take("file") {
        let sizes = (flags.take("sized").map(|_| Sizes::Present))
            .or_else(|| flags.take("unsized").map(|_| Sizes::Absent));
        heap::Task::File(flags.input(Some(path), false), sizes.unwrap_or(Sizes::Unstated))
    } else if let Some(last) = flags.take("values") {
        heap::Task::Values(number("the last heap", &last)?)
    } else {
        match flags.take("emit") {
            None => heap::Task::Summary,
            Some(language) if language.eq_ignore_ascii_case("c") => {
                let name = flags.take("name").unwrap_or("grundy".into());
                heap::Task::EmitC(heap::c::function_name(&name.to_string_lossy())?)
            }
            Some(_) => return Err(Error::Usage("expected `--emit c`, the only language".into())),
        }
    };
    let limit = flags.take("limit").map(|word| number("a limit", &word)).transpose()?;
    let has_positions = matches!(task, heap::Task::Sum(_) | heap::Task::File(..));
    let is_misere = has_positions && flags.take("misere").is_some();
    Ok(Command::Heap(heap::Request { rules, task, limit, is_misere }))
}

fn key(word: &OsString) -> Result<u64, Error> {
    let text = word.to_string_lossy();
    let Some(hex) = text.strip_prefix("0x") else {
        let field = Field::named("a key (or hexadecimal after 0x)", 0..=u64::MAX.into());
        return field.parse(&text).map(|key| key as u64).map_err(Error::Failed);
    };
    u64::from_str_radix(hex, 16).map_err(|_| {
        Error::Failed(format!(
            "expected a key of at most 16 hexadecimal digits after 0x, found {}",
            quote(&text)
        ))
    })
}
