//! The rules of a heap game, as they are typed.

use std::cell::OnceCell;

use wintable::{HeapGame, HeapRules};

use super::kind::Kind;
use super::notation::{octal, takes};
use super::range::Range;
use crate::{error::Error, query::quote, spelling::plain};

const DEFAULT_LIMIT: u64 = 100_000;
/// A heap up to this size is solved even without `--limit`.
const REACH: u64 = 1_000_000;
/// The largest limit that the solver accepts.
const MAX_LIMIT: u64 = 100_000_000;

pub struct Rules {
    /// As typed, in lower case and with plain points and digits.
    pub name: String,
    pub kind: Kind,
}

impl Rules {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let name: String = text.trim().to_lowercase().chars().map(|c| plain(c, false)).collect();
        let name = name.replace(['·', '⋅', '∙', '•'], ".").replace(['…', '⋯'], "...");
        let refuse = |why: &str| Error::Usage(format!("bad rules {}: {why}", quote(text)));
        let kind = match (name.as_str(), name.strip_prefix("take:")) {
            ("nim", _) => Kind::Range(Range::NIM),
            ("kayles", _) => Kind::Octal(vec![0, 7, 7]),
            ("dawsons-chess", _) => Kind::Octal(vec![0, 1, 3, 7]),
            ("dawsons-kayles", _) => Kind::Octal(vec![0, 0, 7]),
            ("grundys-game", _) => Kind::GrundysGame,
            (_, Some("squares")) => Kind::Squares,
            (_, Some("primes")) => Kind::Primes,
            (_, Some(list)) => takes(list).map_err(|why| refuse(&why))?,
            (code, None) => octal(code).map_err(|why| refuse(&why))?,
        };
        Ok(Self { name, kind })
    }

    /// Far enough for the `largest` heap that is asked about, or else to have a chance of a proof.
    pub fn default_limit(&self, largest: Option<u64>) -> u64 {
        let longest_take = Some(self.longest_take()).filter(|&take| take < MAX_LIMIT);
        let for_a_proof = MAX_LIMIT.min(DEFAULT_LIMIT + 3 * longest_take.unwrap_or(0));
        largest.filter(|&heap| heap <= REACH).unwrap_or(for_a_proof)
    }

    /// The limit to solve again with, when a file has a `heap` past the `limit`. It at least doubles,
    /// so that all the solves together take at most twice as long as the last.
    pub fn next_limit(&self, heap: u64, limit: u64) -> Option<u64> {
        (heap <= REACH).then(|| heap.max(2 * limit).min(REACH))
    }

    pub fn past_the_limit(&self, heap: u64, limit: u64) -> String {
        let is_provable = !self.ends_at_the_limit() && self.longest_take() < MAX_LIMIT;
        let hope = if is_provable { "none was proved" } else { "none can be proved" };
        let advice = match () {
            _ if heap <= MAX_LIMIT => format!("; --limit {heap} works it out"),
            _ if is_provable && limit < MAX_LIMIT => {
                format!("; --limit N looks further, up to {MAX_LIMIT}")
            }
            _ => String::new(),
        };
        format!(
            "heap {heap} is past the limit of {limit}, and only a period could answer it, but {hope}{advice}"
        )
    }

    /// Whether every move only takes from a heap, and may empty it.
    pub fn only_takes(&self) -> bool {
        !matches!(self.kind, Kind::Octal(_) | Kind::GrundysGame)
    }

    /// Whether no rule or theorem could answer a larger heap.
    pub fn ends_at_the_limit(&self) -> bool {
        matches!(self.kind, Kind::GrundysGame | Kind::Squares | Kind::Primes)
    }

    fn longest_take(&self) -> u64 {
        if let Kind::Take(takes) = &self.kind {
            takes.iter().copied().max().unwrap_or(0)
        } else {
            0
        }
    }

    pub fn game(&self, limit: u64) -> Game<'_> {
        Game { kind: &self.kind, limit, primes: OnceCell::new() }
    }
}

/// The rules, for heaps up to a limit.
pub struct Game<'a> {
    kind: &'a Kind,
    limit: u64,
    /// Sieved at the first move, when the solver has accepted the limit.
    primes: OnceCell<Vec<u64>>,
}

impl HeapGame for Game<'_> {
    fn moves(&self, heap: u64, mut visit: impl FnMut(u64, u64)) {
        let take = |number: u64| visit(heap - number, 0);
        match (self.family(), self.kind) {
            (Some(rules), _) => rules.moves(heap, visit),
            (None, Kind::Squares) => (1..=heap.isqrt()).map(|root| root * root).for_each(take),
            (None, Kind::Primes) => {
                let primes = self.primes.get_or_init(|| primes_up_to(self.limit as usize));
                primes[..primes.partition_point(|&prime| prime <= heap)]
                    .iter()
                    .copied()
                    .for_each(take);
            }
            (None, _) => unreachable!("a range is solved by its formula"),
        }
    }

    /// The squares or primes up to the limit are not the game, so nothing may be proved of them.
    fn family(&self) -> Option<HeapRules<'_>> {
        match self.kind {
            Kind::Take(takes) => Some(HeapRules::Take(takes)),
            Kind::Octal(digits) => Some(HeapRules::Octal(digits)),
            Kind::GrundysGame => Some(HeapRules::UnequalSplit),
            Kind::Range(_) | Kind::Squares | Kind::Primes => None,
        }
    }
}

fn primes_up_to(limit: usize) -> Vec<u64> {
    let mut is_prime = vec![true; limit + 1];
    for factor in 2..=limit.isqrt() {
        if is_prime[factor] {
            is_prime[factor * factor..].iter_mut().step_by(factor).for_each(|each| *each = false);
        }
    }
    (2..=limit).filter(|&number| is_prime[number]).map(|prime| prime as u64).collect()
}
