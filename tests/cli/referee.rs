//! Replays what the command prints under the games' literal rules, with no help from the library.

use std::collections::BTreeMap;

pub fn players(game: &str) -> [&'static str; 2] {
    match game {
        "mojo" => ["Mojo", "Jojo"],
        "kitty" => ["Kitty", "Katty"],
        _ => ["Janmansh", "Jay"],
    }
}

/// By the closed forms, which `tests/games` checks against searches.
pub fn winner(game: &str, query: &[i128]) -> &'static str {
    let second_wins = match (game, query) {
        ("mojo", &[n, x]) => {
            n == 0 || x == 0 || (n > 1 && x > 1 && n % 3 == i128::from(x.ilog2() + 1) % 2)
        }
        ("kitty", &[n]) => n > 1 && n % 2 == 1,
        (_, numbers) => numbers.iter().sum::<i128>() % 2 != 0,
    };
    players(game)[usize::from(second_wins)]
}

pub fn command(verb: &str, game: &str, query: &[i128]) -> String {
    query.iter().fold(format!("{verb} {game}"), |line, number| format!("{line} {number}"))
}

#[derive(Clone)]
pub struct Referee {
    game: &'static str,
    /// Stacks and coins; the blocks at the start and now; or the number and the moves left.
    pub numbers: [i128; 2],
    /// How many blocks with each label have been added, less those removed.
    changes: BTreeMap<i128, i128>,
    plies: usize,
}

impl Referee {
    pub fn new(game: &'static str, query: &[i128]) -> Self {
        Self {
            game,
            numbers: [query[0], query[query.len() - 1]],
            changes: BTreeMap::new(),
            plies: 0,
        }
    }

    pub fn mover(&self) -> &'static str {
        players(self.game)[self.plies % 2]
    }

    /// Checks a line such as "Mojo takes 2 stacks: 2 stacks of 5", and makes its move.
    pub fn replay(&mut self, line: &str) {
        assert_eq!(self.result(), None, "the game is over before {line}");
        let (action, shown) =
            line.strip_prefix(self.mover()).expect(line).split_once(": ").unwrap();
        let [a, b] = self.numbers;
        self.numbers = match action.trim() {
            "takes 1 stack" => [a - 1, b],
            "takes 2 stacks" if a >= 2 => [a - 2, b],
            "takes half of every stack" => [a, b - (b + 1) / 2],
            "adds 1" => [a + 1, b - 1],
            "subtracts 1" => [a - 1, b - 1],
            _ => {
                let [left, right, result] = integers(action)[..] else { panic!("{line}") };
                for label in [left, right] {
                    assert!(self.copies(label) > 0, "no such block in {line}");
                    *self.changes.entry(label).or_default() -= 1;
                }
                assert_eq!(result, left - right, "{line}");
                *self.changes.entry(result).or_default() += 1;
                [a, b - 1]
            }
        };
        self.plies += 1;

        let mut shown = integers(shown);
        let expected = match (self.game, self.numbers) {
            ("mojo", [0, _] | [_, 0]) => vec![],
            ("kitty", [_, blocks @ (21..)]) => vec![blocks],
            ("kitty", _) => {
                shown.sort_unstable();
                self.labels()
            }
            (_, numbers) => numbers.to_vec(),
        };
        assert_eq!(shown, expected, "{line}");
    }

    /// The winner, if the game is over.
    pub fn result(&self) -> Option<&'static str> {
        let [first, second] = players(self.game);
        let last_mover = players(self.game)[(self.plies + 1) % 2];
        match (self.game, self.numbers) {
            ("mojo", [0, _] | [_, 0]) => Some(last_mover),
            ("kitty", [_, 1]) => {
                Some([last_mover, first, second][self.labels()[0].rem_euclid(3) as usize])
            }
            ("jgames", [number, 0]) => Some([first, second][number.rem_euclid(2) as usize]),
            _ => None,
        }
    }

    /// Every legal move, as it is typed.
    pub fn choices(&self) -> Vec<String> {
        match (self.game, self.numbers) {
            ("mojo", [1, _]) => vec!["1".into(), "half".into()],
            ("mojo", _) => vec!["1".into(), "2".into(), "half".into()],
            ("jgames", _) => vec!["+".into(), "-".into()],
            _ => {
                let labels = &self.labels();
                let pairs = (0..labels.len()).flat_map(|a| (0..labels.len()).map(move |b| (a, b)));
                pairs
                    .filter(|(a, b)| a != b)
                    .map(|(a, b)| format!("{} {}", labels[a], labels[b]))
                    .collect()
            }
        }
    }

    fn copies(&self, label: i128) -> i128 {
        i128::from((1..=self.numbers[0]).contains(&label)) + self.changes.get(&label).unwrap_or(&0)
    }

    fn labels(&self) -> Vec<i128> {
        let bound = self.numbers[0].pow(2);
        (-bound..=bound).flat_map(|label| vec![label; self.copies(label) as usize]).collect()
    }
}

fn integers(text: &str) -> Vec<i128> {
    text.split([' ', '(', ')']).filter_map(|word| word.parse().ok()).collect()
}
