//! The tables of three and four men a side, and the index of a board in its table.

use std::{fmt, sync::LazyLock};

use wintable::Indexed;

use super::rules::{Board, Morris, POINTS, each_step, in_mills, neighbours, points, turned};

/// A table's number is that of the men on the board.
pub const THREE_AGAINST_THREE: u32 = 6;
pub const FOUR_AGAINST_THREE: u32 = 7;
pub const FOUR_AGAINST_FOUR: u32 = 8;

impl Indexed for Morris {
    /// The digits of an index are: whether the side with fewer men is to move, the other side's men up to
    /// symmetry, and its own.
    fn locate(&self, Board { own, other }: Board) -> (u32, u64) {
        let table = (own | other).count_ones();
        if own.count_ones() < 3 {
            // The game has ended, so any index will do.
            return (0, 0);
        }
        let is_behind = own.count_ones() < other.count_ones();
        let [more, fewer] = least_image(if is_behind { [other, own] } else { [own, other] });
        let Sets { least, all } = sets(table);
        let class = least.partition_point(|&set| set < more);
        (table, ((usize::from(is_behind) * least.len() + class) * all.len() + rank(fewer)) as u64)
    }

    fn size(&self, table: u32) -> u64 {
        let Sets { least, all } = sets(table);
        let turns = if table == FOUR_AGAINST_THREE { 2 } else { 1 };
        (turns * least.len() * all.len()) as u64
    }

    fn position(&self, table: u32, index: u64) -> Option<Board> {
        let Sets { least, all } = sets(table);
        let fewer = all[index as usize % all.len()];
        let more = least[index as usize / all.len() % least.len()];
        let is_behind = index as usize >= all.len() * least.len();
        let [own, other] = if is_behind { [fewer, more] } else { [more, fewer] };
        (own & other == 0).then_some(Board { own, other })
    }

    fn name(&self, table: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", table.div_ceil(2), table / 2)
    }

    /// Who is on each point, how many men the mover has, and what each side threatens.
    fn facts(&self, Board { own, other }: Board, mut visit: impl FnMut(u8)) {
        (0..24).for_each(|point| visit((2 * (own >> point & 1) + (other >> point & 1)) as u8));
        visit(own.count_ones() as u8);
        let free = POINTS & !(own | other);
        for [men, others] in [[own, other], [other, own]] {
            let mut closing = 0u32;
            each_step(men, others, |from, to| {
                closing |= in_mills(men ^ (1 << from) | 1 << to) & 1 << to
            });
            let open_mills = points(free).filter(|to| in_mills(men | 1 << to) >> to & 1 == 1);
            visit(closing.count_ones() as u8);
            visit(open_mills.count() as u8);
            visit((neighbours(men) & free).count_ones() as u8);
        }
    }

    /// Any step back of the side that has just moved. One out of a mill is no un-move, but it does no harm.
    fn unmoves(&self, Board { own, other }: Board, mut visit: impl FnMut(Board)) -> bool {
        each_step(other, own, |to, from| {
            visit(Board { own: other ^ (1 << to) ^ (1 << from), other: own })
        });
        true
    }
}

/// The least of the images of two sides' men. The board has 16: it can be turned, mirrored, and turned inside
/// out. Where both sides fly, only the mills matter, so the rings can be in any order, and that makes 48.
pub fn least_image(sides: [u32; 2]) -> [u32; 2] {
    const RING_ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [2, 1, 0], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1]];
    let both_fly = sides.map(u32::count_ones) == [3, 3];
    let mut least = u64::MAX;
    for order in &RING_ORDERS[..if both_fly { 6 } else { 2 }] {
        let ring = |men: u32, place: usize| (men >> (8 * order[place]) & 0xff) << (8 * place);
        let reordered = sides.map(|men| ring(men, 0) | ring(men, 1) | ring(men, 2));
        let mirrored = reordered.map(|men| turned(men.reverse_bits().swap_bytes(), 1));
        for image in [reordered, mirrored] {
            for places in [0, 2, 4, 6] {
                let [first, second] = [turned(image[0], places), turned(image[1], places)];
                least = least.min(u64::from(first) << 32 | u64::from(second));
            }
        }
    }
    [(least >> 32) as u32, least as u32]
}

/// For one table, the sets of points that the men can stand on. Both lists ascend.
struct Sets {
    /// For the side with more men: those that are the least of their images.
    least: Vec<u32>,
    /// For the other side.
    all: Vec<u32>,
}

fn sets(table: u32) -> &'static Sets {
    static SETS: LazyLock<[Sets; 3]> = LazyLock::new(|| {
        [THREE_AGAINST_THREE, FOUR_AGAINST_THREE, FOUR_AGAINST_FOUR].map(|table| {
            let all = sets_of(table / 2);
            let mut least = sets_of(table.div_ceil(2));
            least.retain(|&set| least_image([set, all[0]])[0] == set);
            Sets { least, all }
        })
    });
    &SETS[(table - THREE_AGAINST_THREE) as usize]
}

fn sets_of(men: u32) -> Vec<u32> {
    // Gosper's hack gives the next number with as many ones.
    let next = |&set: &u32| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2)).filter(|&next| next <= POINTS)
    };
    std::iter::successors(Some((1 << men) - 1), next).collect()
}

/// How many sets of as many points are less than this one: the combinatorial number system.
fn rank(set: u32) -> usize {
    let mut rank = 0;
    for (point, below) in points(set).map(|point| point as usize).zip(0..) {
        let falling: usize = (0..=below).map(|step| point.saturating_sub(step)).product();
        rank += falling / [1, 2, 6, 24][below];
    }
    rank
}
