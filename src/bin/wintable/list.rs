//! `wintable list`

use std::io::{self, Write};

use wintable::registry;

use crate::query::{describe_range, label, signature};

pub fn run(out: &mut impl Write) -> io::Result<()> {
    for game in registry::entries() {
        writeln!(out, "{} {}: {}", game.name, signature(game), game.title)?;
        writeln!(out, "  aliases     {}", game.aliases.join(", "))?;
        writeln!(out, "  answers     {}", game.players.join(", "))?;
        let mut published = Vec::new();
        for argument in game.arguments {
            writeln!(out, "  {:<11} {}", label(argument), describe_range(&argument.accepted))?;
            if let Some(range) = &argument.published {
                published.push(format!("{} {}", argument.name, describe_range(range)));
            }
        }
        published.extend(game.max_queries.map(|max| format!("at most {max} queries")));
        if published.is_empty() {
            published.push("no published limits".into());
        }
        writeln!(out, "  --strict    {}\n", published.join(", "))?;
    }
    Ok(())
}
