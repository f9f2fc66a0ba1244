//! The kinds of men, and the ways in which up to two of them can join the kings.

/// A kind of man, from the strongest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Kind {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}

impl Kind {
    pub(crate) const ALL: [Self; 6] =
        [Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::Pawn];
    pub(crate) const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// Its capital letter.
    pub const fn letter(self) -> char {
        b"KQRBNP"[self as usize] as char
    }

    pub(crate) const fn from_letter(letter: char) -> Option<Self> {
        let mut at = 0;
        while at < Self::ALL.len() {
            if Self::ALL[at].letter() == letter {
                return Some(Self::ALL[at]);
            }
            at += 1;
        }
        None
    }
}

/// Captures and promotions lead only to endings that stand earlier.
#[rustfmt::skip]
const NAMES: [&str; Ending::COUNT] = [
    "KvK", "KQvK", "KRvK", "KBvK", "KNvK", "KPvK",
    "KQvKQ", "KQvKR", "KQvKB", "KQvKN", "KRvKR", "KRvKB", "KRvKN", "KBvKB", "KBvKN", "KNvKN",
    "KQvKP", "KRvKP", "KBvKP", "KNvKP", "KPvKP",
    "KQQvK", "KQRvK", "KQBvK", "KQNvK", "KRRvK", "KRBvK", "KRNvK", "KBBvK", "KBNvK", "KNNvK",
    "KQPvK", "KRPvK", "KBPvK", "KNPvK", "KPPvK",
];

/// The men besides the kings. The *first side* is the one that an ending's name starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Material {
    /// The first is the first side's, and is at least as strong as the second.
    pub(crate) men: [Option<Kind>; 2],
    /// Whether each side has one of them.
    pub(crate) is_split: bool,
}

static MATERIALS: [Material; Ending::COUNT] = {
    let (mut all, mut at) = ([Material { men: [None; 2], is_split: false }; Ending::COUNT], 0);
    while at < all.len() {
        let (men, is_split) = match *NAMES[at].as_bytes() {
            [_, first, b'v', _, second] => ([first, second], true),
            [_, first, second, b'v', _] => ([first, second], false),
            [_, first, b'v', _] => ([first, 0], false),
            _ => ([0, 0], false),
        };
        let men = [Kind::from_letter(men[0] as char), Kind::from_letter(men[1] as char)];
        (all[at], at) = (Material { men, is_split }, at + 1);
    }
    all
};

/// The material on the board, whichever colour is ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ending(u8);

impl Ending {
    pub(crate) const COUNT: usize = 36;

    /// The one ending that needs no table.
    pub const BARE_KINGS: Self = Self(0);

    /// Every ending, each after those that it can turn into.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Its name, as Syzygy's files have it: `KRvKN` is rook against knight.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// Its place in [`all`](Self::all).
    pub fn index(self) -> usize {
        // The compiler can see that this is in range, so no lookup by it can panic.
        usize::from(self.0).min(Self::COUNT - 1)
    }

    /// Whether captures and promotions can turn it into `other`, which is not the same.
    pub fn leads_to(self, other: Self) -> bool {
        let (own, Material { men, is_split }) = (self.material(), other.material());
        let becomes =
            |from, to: Option<Kind>| to.is_none() || from == to || from == Some(Kind::Pawn);
        let [first, second] = own.men;
        self != other
            && (men[1].is_none() || is_split == own.is_split)
            && (becomes(first, men[0]) && becomes(second, men[1])
                || becomes(second, men[0]) && becomes(first, men[1]))
    }

    pub(crate) fn material(self) -> Material {
        MATERIALS[self.index()]
    }

    pub(crate) fn of(material: Material) -> Self {
        Self(MATERIALS.iter().take_while(|&&other| other != material).count() as u8)
    }
}
