//! The rules of a heap game, as they are typed.

use std::cell::OnceCell;

use wintable::{HeapGame, HeapRules};

use crate::{
    error::Error,
    query::{Field, quote},
};

const DEFAULT_LIMIT: u64 = 100_000;
/// A heap up to this size is worked out without being asked to.
const REACH: u64 = 1_000_000;
const MAX_TAKES: usize = 10_000_000;

const FORMS: &str = "take:1,3,4, take:1..3, take:squares, take:primes, an octal code such as 0.77, \
                     nim, kayles, dawsons-chess, dawsons-kayles or grundys-game";

pub struct Rules {
    /// As typed, in lower case.
    pub name: String,
    kind: Kind,
}

enum Kind {
    Nim,
    Take(Vec<u64>),
    Octal(Vec<u8>),
    GrundysGame,
    Squares,
    Primes,
}

impl Rules {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_lowercase();
        let refuse = |why: &str| Error::Usage(format!("bad rules {}: {why}", quote(text)));
        let kind = match (name.as_str(), name.strip_prefix("take:")) {
            ("nim", _) => Kind::Nim,
            ("kayles", _) => Kind::Octal(vec![0, 7, 7]),
            ("dawsons-chess", _) => Kind::Octal(vec![0, 1, 3, 7]),
            ("dawsons-kayles", _) => Kind::Octal(vec![0, 0, 7]),
            ("grundys-game", _) => Kind::GrundysGame,
            (_, Some("squares")) => Kind::Squares,
            (_, Some("primes")) => Kind::Primes,
            (_, Some(list)) => Kind::Take(takes(list).map_err(|why| refuse(&why))?),
            (code, None) => Kind::Octal(octal(code).map_err(|why| refuse(&why))?),
        };
        Ok(Self { name, kind })
    }

    /// Far enough for the `largest` heap that is asked about, or else to have a chance of a proof.
    pub fn default_limit(&self, largest: Option<u64>) -> u64 {
        let longest_take =
            if let Kind::Take(takes) = &self.kind { takes.iter().max() } else { None };
        let for_a_proof = DEFAULT_LIMIT
            + 3 * longest_take.filter(|&&take| take <= MAX_TAKES as u64).unwrap_or(&0);
        largest.filter(|&heap| heap <= REACH).unwrap_or(for_a_proof)
    }

    pub fn game(&self, limit: u64) -> Game<'_> {
        Game { kind: &self.kind, limit, primes: OnceCell::new() }
    }
}

fn takes(list: &str) -> Result<Vec<u64>, String> {
    let (field, mut takes) = (Field::named("a number to take", 1..=u64::MAX.into()), Vec::new());
    for item in list.split(',') {
        let range = field.parse_range(item)?;
        if range.end() - range.start() + takes.len() as i128 >= MAX_TAKES as i128 {
            return Err(format!("the limit is {MAX_TAKES} numbers to take"));
        }
        takes.extend(range.map(|take| take as u64));
    }
    Ok(takes)
}

fn octal(code: &str) -> Result<Vec<u8>, String> {
    let is_code = |&(whole, digits): &(&str, &str)| {
        !digits.is_empty() && whole.bytes().chain(digits.bytes()).all(|byte| byte.is_ascii_digit())
    };
    let (whole, digits) =
        code.split_once('.').filter(is_code).ok_or(format!("expected {FORMS}"))?;
    if !matches!(whole, "" | "0" | "4") || digits.contains(['8', '9']) {
        return Err(
            "an octal code has 0 or 4 before its point, and digits from 0 to 7 after it".into()
        );
    }
    Ok([if whole == "4" { 4 } else { 0 }]
        .into_iter()
        .chain(digits.bytes().map(|digit| digit - b'0'))
        .collect())
}

/// The rules, for heaps up to a limit.
pub struct Game<'a> {
    kind: &'a Kind,
    pub limit: u64,
    /// Sieved at the first move, when the solver has accepted the limit.
    primes: OnceCell<Vec<u64>>,
}

impl Game<'_> {
    pub fn is_nim(&self) -> bool {
        matches!(self.kind, Kind::Nim)
    }

    /// Whether no rule or theorem could answer a larger heap.
    pub fn ends_at_the_limit(&self) -> bool {
        matches!(self.kind, Kind::GrundysGame | Kind::Squares | Kind::Primes)
    }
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
            (None, _) => (1..=heap).for_each(take),
        }
    }

    /// The squares or primes up to the limit are not the game, so nothing may be proved of them.
    fn family(&self) -> Option<HeapRules<'_>> {
        match self.kind {
            Kind::Take(takes) => Some(HeapRules::Take(takes)),
            Kind::Octal(digits) => Some(HeapRules::Octal(digits)),
            Kind::GrundysGame => Some(HeapRules::UnequalSplit),
            Kind::Nim | Kind::Squares | Kind::Primes => None,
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
