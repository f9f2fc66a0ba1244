//! The kinds of men, and the ways in which up to three of them can join the kings.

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

/// The most men besides the kings.
pub(crate) const MAX_EXTRAS: usize = 3;

/// A kind of man other than a king, with its side. The *first side* is the one that an ending's name starts
/// with. Codes ascend by kind and then by side, so pawns come last. 0 stands for no man.
pub(crate) type Code = u8;

const CODES: usize = 11;

#[inline(always)]
pub(crate) const fn code(kind: Kind, is_first: bool) -> Code {
    (2 * kind as u8).wrapping_sub(is_first as u8)
}

/// The men of an ending besides the kings.
#[derive(Clone, Copy)]
pub(crate) struct Material {
    /// The first `extras` of these two lists count. They ascend by their [`Code`].
    pub(crate) kinds: [Kind; MAX_EXTRAS],
    pub(crate) are_first: [bool; MAX_EXTRAS],
    pub(crate) extras: u8,
    pub(crate) pawns: u8,
    /// Whether the first and second of them are alike, and the second and third.
    pub(crate) are_alike: [bool; 2],
    /// Whether both sides have the same.
    pub(crate) is_balanced: bool,
    /// The first side's pawns if the second side has one too, and otherwise 0.
    pub(crate) opposed_pawns: u8,
    /// Padded with zeros.
    name: [u8; 6],
}

impl Material {
    /// `None` unless the `codes` ascend up to the first 0, and the first side has more men, or as many and
    /// none weaker.
    const fn of(codes: [Code; MAX_EXTRAS]) -> Option<Self> {
        let [a, b, c] = codes;
        if b > 0 && (a == 0 || a > b) || c > 0 && (b == 0 || b > c) {
            return None;
        }
        let mut material = Self::BARE;
        // The men and the pawns of the second side, and of the first.
        let mut men = [0; 2];
        let mut pawns = [0; 2];
        let mut at = 0;
        while at < MAX_EXTRAS && codes[at] > 0 {
            material.kinds[at] = Kind::ALL[codes[at].div_ceil(2) as usize];
            material.are_first[at] = codes[at] % 2 == 1;
            men[codes[at] as usize % 2] += 1;
            pawns[codes[at] as usize % 2] += matches!(material.kinds[at], Kind::Pawn) as u8;
            at += 1;
        }
        if men[1] < men[0] || men[1] == men[0] && a > 0 && a % 2 == 0 {
            return None;
        }
        material.extras = at as u8;
        material.pawns = pawns[0] + pawns[1];
        material.are_alike = [b > 0 && a == b, c > 0 && b == c];
        material.is_balanced = a == 0 || c == 0 && a % 2 == 1 && b == a + 1;
        material.opposed_pawns = if pawns[0] > 0 { pawns[1] } else { 0 };
        material.name = material.spelled(men[1]);
        Some(material)
    }

    const BARE: Self = Self {
        kinds: [Kind::King; MAX_EXTRAS],
        are_first: [false; MAX_EXTRAS],
        extras: 0,
        pawns: 0,
        are_alike: [false; 2],
        is_balanced: true,
        opposed_pawns: 0,
        name: [0; 6],
    };

    const fn spelled(&self, first_sides_men: usize) -> [u8; 6] {
        let mut name = [b'K', 0, 0, 0, 0, 0];
        name[first_sides_men + 1] = b'v';
        name[first_sides_men + 2] = b'K';
        // Where the next letter of the second side goes, and of the first.
        let mut next = [first_sides_men + 3, 1];
        let mut at = 0;
        while at < self.extras as usize {
            name[next[self.are_first[at] as usize]] = self.kinds[at].letter() as u8;
            next[self.are_first[at] as usize] += 1;
            at += 1;
        }
        name
    }
}

/// Every ending, and how to find one by its codes.
struct Catalogue {
    /// By their men, then their pawns, and then their codes. So captures and promotions lead only to endings
    /// that stand earlier. A table's number is its place here, so the order must never change.
    materials: [Material; Ending::COUNT],
    /// For each three codes, the place of their ending, or `u8::MAX` if the sides must be exchanged first.
    places: [[[u8; CODES]; CODES]; CODES],
}

static CATALOGUE: Catalogue = {
    let mut materials = [Material::BARE; Ending::COUNT];
    let mut places = [[[u8::MAX; CODES]; CODES]; CODES];
    let mut count = 0;
    let mut class = 0;
    while class < 16 {
        let mut number = 0;
        while number < CODES * CODES * CODES {
            let [a, b, c] = [number / CODES / CODES, number / CODES % CODES, number % CODES];
            match Material::of([a as u8, b as u8, c as u8]) {
                Some(material) if 4 * material.extras + material.pawns == class => {
                    materials[count] = material;
                    places[a][b][c] = count as u8;
                    count += 1;
                }
                _ => {}
            }
            number += 1;
        }
        class += 1;
    }
    assert!(count == Ending::COUNT);
    Catalogue { materials, places }
};

/// The material on the board, whichever colour is ahead. There may be up to five men.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ending(u8);

impl Ending {
    const COUNT: usize = 146;

    /// The one ending that needs no table.
    pub const BARE_KINGS: Self = Self(0);

    /// Every ending, each after those that it can turn into.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The endings of three men and up to so many, kings included, in the same order.
    pub fn up_to(men: u32) -> impl DoubleEndedIterator<Item = Self> {
        Self::all().filter(move |ending| (3..=men).contains(&ending.men()))
    }

    /// The endings of the feature `five-men`: rook and pawn against rook, and the four that it can promote to.
    pub fn of_rook_and_pawn() -> impl DoubleEndedIterator<Item = Self> {
        Self::all().filter(|ending| {
            ["KQRvKR", "KRRvKR", "KRBvKR", "KRNvKR", "KRPvKR"].contains(&ending.name())
        })
    }

    /// Its name, as Syzygy's files have it: `KRvKN` is rook against knight.
    pub fn name(self) -> &'static str {
        let name = self.material().name.get(..self.men() as usize + 1);
        name.and_then(|name| core::str::from_utf8(name).ok()).unwrap_or_default()
    }

    /// The number of its men, kings included.
    pub fn men(self) -> u32 {
        2 + u32::from(self.material().extras)
    }

    /// The number of its table, which is its place in [`all`](Self::all).
    #[inline(always)]
    pub fn table(self) -> u32 {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) fn of_table(table: u32) -> Option<Self> {
        (table < Self::COUNT as u32).then_some(Self(table as u8))
    }

    /// The ending with these ascending `codes`, or `None` if the sides must be exchanged first.
    #[inline]
    pub(crate) fn of(codes: [Code; MAX_EXTRAS]) -> Option<Self> {
        let [a, b, c] = codes.map(usize::from);
        Self::of_table((*CATALOGUE.places.get(a)?.get(b)?.get(c)?).into())
    }

    #[inline(always)]
    pub(crate) fn material(self) -> &'static Material {
        // The compiler can see that this is in range, so no lookup can panic.
        &CATALOGUE.materials[usize::from(self.0).min(Self::COUNT - 1)]
    }
}

impl core::fmt::Debug for Ending {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.name())
    }
}
