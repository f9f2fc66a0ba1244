//! Compiles `data/games.txt` into the statics that `src/registry.rs` includes.

use std::{collections::HashSet, env, error::Error, fs, path::Path};

const CATALOGUE: &str = "data/games.txt";

pub fn emit_registry() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={CATALOGUE}");
    let code = compile(&fs::read_to_string(CATALOGUE)?).map_err(|e| format!("{CATALOGUE}: {e}"))?;
    let out_dir = env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?;
    Ok(fs::write(Path::new(&out_dir).join("registry.rs"), code)?)
}

fn compile(catalogue: &str) -> Result<String, String> {
    let games = parse(catalogue)?;
    let (mut entries, mut names) = (String::new(), HashSet::new());
    let mut by_name = phf_codegen::Map::new();
    for (number, game) in games.iter().enumerate() {
        entries += &game.entry()?;
        for name in game.words("aliases")?.into_iter().chain([game.name]) {
            if name != name.to_lowercase() || !names.insert(name) {
                return Err(format!("the name `{name}` is not lower case, or not unique"));
            }
            by_name.entry(name, format!("&ENTRIES[{number}]"));
        }
    }
    Ok(format!(
        "static ENTRIES: [Entry; {}] = [\n{entries}];\n\
         static BY_NAME: phf::Map<&str, &Entry> = {};\n\
         const LONGEST_NAME: usize = {};\n",
        games.len(),
        by_name.build(),
        names.iter().map(|name| name.len()).max().unwrap_or(0),
    ))
}

struct Section<'a> {
    name: &'a str,
    fields: Vec<(&'a str, &'a str)>,
}

fn parse(catalogue: &str) -> Result<Vec<Section<'_>>, String> {
    let mut games = Vec::new();
    for line in catalogue.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            games.push(Section { name, fields: Vec::new() });
        } else if let (Some(field), Some(game)) = (line.split_once(" = "), games.last_mut()) {
            game.fields.push(field);
        } else {
            return Err(format!("expected `[game]` or its `field = value`, found `{line}`"));
        }
    }
    Ok(games)
}

impl<'a> Section<'a> {
    fn entry(&self) -> Result<String, String> {
        Ok(format!(
            "Entry {{ id: GameId::{}, name: {:?}, title: {:?}, aliases: &{:?}, players: {:?}, \
             max_queries: {}, arguments: &[{}] }},\n",
            self.one("id")?,
            self.name,
            self.one("title")?,
            self.words("aliases")?,
            self.words("players")?,
            optional(self.one("max-queries")?),
            self.all("argument").map(argument).collect::<Result<String, _>>()?,
        ))
    }

    fn all(&self, wanted: &str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |(field, _)| *field == wanted).map(|&(_, value)| value)
    }

    fn one(&self, field: &str) -> Result<&'a str, String> {
        self.all(field).next().ok_or_else(|| format!("[{}] has no `{field}`", self.name))
    }

    fn words(&self, field: &str) -> Result<Vec<&'a str>, String> {
        Ok(self.one(field)?.split(' ').collect())
    }
}

fn argument(line: &str) -> Result<String, String> {
    let [name, meaning, accepted, published] = line.split(" | ").collect::<Vec<_>>()[..] else {
        return Err(format!("expected four parts in the argument `{line}`"));
    };
    let published = optional(published);
    Ok(format!(
        "Argument {{ name: {name:?}, meaning: {meaning:?}, accepted: {accepted}, \
         published: {published} }},"
    ))
}

fn optional(value: &str) -> String {
    if value == "none" { "None".into() } else { format!("Some({value})") }
}
