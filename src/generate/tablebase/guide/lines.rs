//! How long each line of a policy is against the longest defence, once its cycles are broken.
//!
//! Most lost nodes are the target of no move, so their replies are listed only when somebody asks.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{collections::BTreeMap, vec, vec::Vec};

use super::goals::Goals;
use super::graph::{Choice, END, EXIT, Edges, LAST_STEP, Lost, Node, Won};
use super::policy::Policy;
use crate::generate::{Error, tablebase::job::PIECE, threads};

/// In place of a length, while the search has not reached a node or has not left it.
const UNSEEN: u32 = u32::MAX;
const ON_PATH: u32 = u32::MAX - 1;
/// In place of a defence that has not been looked for.
const UNKNOWN: Won = Won::MAX;

/// It is called now and then, and may cancel the work.
pub(super) type IsWanted<'a> = &'a mut dyn FnMut() -> Result<(), Error>;

/// What a won node's move is bound to lower. It only ever rises, so settling comes to an end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Duty {
    Goal,
    Distance,
}

/// What is said of lengths holds as of the last measuring.
pub(super) struct Lines<'a> {
    pub(super) policy: Policy<'a>,
    pub(super) goals: &'a Goals,
    pub(super) threads: usize,
    /// Few nodes have one.
    pub(super) duties: BTreeMap<Won, Duty>,
    /// The plies from each won node to the end.
    lengths: Vec<u32>,
    /// For each lost node, the longest of its replies. That of every target is known. Threads that look for the
    /// same one find the same.
    defences: Vec<AtomicU32>,
    /// The won nodes that stand for a position, ascending by length. So each comes after all that it leads to.
    pub(super) from_the_end: Vec<Won>,
}

/// A won node on the path of the search.
struct Visit {
    node: Won,
    /// The replies to its move are those of the search from the `first` on. All before the `next` have a length.
    first: usize,
    next: usize,
}

impl<'a> Lines<'a> {
    /// They are not measured yet.
    pub(super) fn new(policy: Policy<'a>, goals: &'a Goals, threads: usize) -> Self {
        let graph = policy.graph;
        let mut lengths = vec![UNSEEN; graph.won.len()];
        lengths[END as usize] = 0;
        lengths[LAST_STEP as usize] = 1;
        Self {
            policy,
            goals,
            threads,
            duties: BTreeMap::new(),
            lengths,
            defences: (0..graph.lost.len()).map(|_| UNKNOWN.into()).collect(),
            from_the_end: Vec::from_iter(graph.won_nodes()),
        }
    }

    #[inline(always)]
    pub(super) fn length(&self, node: Won) -> u32 {
        self.lengths[node as usize]
    }

    /// The length of a won node whose move led to `target`. [`UNSEEN`] if a reply has no length yet.
    #[inline]
    pub(super) fn length_by(&self, target: Lost, edges: &mut Edges) -> u32 {
        if target == EXIT {
            return 1;
        }
        let mut defence = self.defences[target as usize].load(Relaxed);
        if defence == UNKNOWN {
            defence = self.longest(self.policy.graph.replies(target, edges));
            if self.length(defence) >= ON_PATH {
                return UNSEEN;
            }
            self.defences[target as usize].store(defence, Relaxed);
        }
        self.length(defence) + 2
    }

    #[inline(always)]
    fn longest(&self, replies: &[Won]) -> Won {
        // Each as its length and then its number, so that the greatest takes no branch.
        let merit = |&reply: &Won| u64::from(self.length(reply)) << 32 | u64::from(reply);
        replies.iter().map(merit).fold(0, u64::max) as Won
    }

    /// The won node that the longest line from `node` comes to next.
    #[inline(always)]
    pub(super) fn next(&self, node: Won) -> Won {
        match self.policy.target(node) {
            EXIT => END,
            target => self.defences[target as usize].load(Relaxed),
        }
    }

    /// The won nodes of the longest line from `start` that stand for a position.
    pub(super) fn line(&self, start: Won) -> impl Iterator<Item = Won> {
        let next = |&node: &Won| Some(self.next(node)).filter(|&next| next > LAST_STEP);
        core::iter::successors(Some(start), next)
    }

    /// Finds every length by a depth-first search, and [settles](Self::settle) each cycle that it meets.
    pub(super) fn measure(&mut self, is_wanted: IsWanted<'_>) -> Result<(), Error> {
        self.lengths[LAST_STEP as usize + 1..].fill(UNSEEN);
        self.forget_defences();
        let mut search = Search::default();
        for starts in self.goals.won_in_order.chunks(64 * PIECE) {
            starts.iter().for_each(|&start| search.measure_from(start, self));
            is_wanted()?;
        }
        self.sort_by_length();
        Ok(())
    }

    /// The same on all threads, if nodes have changed only to moves that were shorter. Then there is no cycle,
    /// and no node leads to one whose old length was as great as its own.
    pub(super) fn measure_again(&mut self) {
        self.forget_defences();
        let mut done = 0;
        while let rest @ [first, ..] = &self.from_the_end[done..] {
            let layer = rest.partition_point(|&node| self.length(node) == self.length(*first));
            let layer = &rest[..layer];
            let lengths = threads::map(self.threads, layer.chunks(PIECE), |nodes| {
                let mut edges = Edges::default();
                let length = |&node: &Won| self.length_by(self.policy.target(node), &mut edges);
                Vec::from_iter(nodes.iter().map(length))
            });
            for (&node, length) in layer.iter().zip(lengths.into_iter().flatten()) {
                self.lengths[node as usize] = length;
            }
            done += layer.len();
        }
        self.sort_by_length();
    }

    fn forget_defences(&mut self) {
        self.defences.fill_with(|| UNKNOWN.into());
    }

    /// A counting sort.
    fn sort_by_length(&mut self) {
        let nodes = self.policy.graph.won_nodes();
        let lengths = &self.lengths[nodes.start as usize..];
        let longest = lengths.iter().copied().fold(0, u32::max);
        let mut starts = vec![0; longest as usize + 2];
        lengths.iter().for_each(|&length| starts[length as usize + 1] += 1);
        (1..starts.len()).for_each(|length| starts[length] += starts[length - 1]);
        for (node, &length) in nodes.zip(lengths) {
            self.from_the_end[starts[length as usize]] = node;
            starts[length as usize] += 1;
        }
    }

    /// Brings the lines from the `starts` within the bound, even if that gives something away. It lengthens no line,
    /// whereas settling one busy node of a large graph can lengthen millions. They must then be measured anew.
    ///
    /// Each node that is too long gets a deadline for its length, and a move whose replies can meet theirs.
    pub(super) fn cut_short(&mut self, starts: &[Won]) {
        let graph = self.policy.graph;
        let [mut for_choices, mut for_replies] = [Edges::default(), Edges::default()];
        // No deadline is below its node's distance.
        let deadline =
            |&start: &Won| (start, graph.distance(Node::Won(start)).max(graph.bound - 1));
        let mut waiting = Vec::from_iter(starts.iter().map(deadline));
        while let Some((node, deadline)) = waiting.pop() {
            if self.length(node) <= deadline {
                continue;
            }
            // The first move that is short enough already, or else the one nearest the end.
            let merit = |&choice: &Choice| {
                let length = match choice.target {
                    EXIT => 1,
                    target => {
                        2 + self.length(self.longest(graph.replies(target, &mut for_replies)))
                    }
                };
                let shortfall =
                    (length > deadline).then(|| graph.distance(Node::Lost(choice.target)));
                (shortfall, self.policy.rank(choice), choice.target)
            };
            let best = graph.choices(node, &mut for_choices).iter().map(merit).min();
            let (_, _, target) = best.expect("a won node has a move");
            self.policy.take(node, target);
            self.lengths[node as usize] = deadline;
            if target != EXIT {
                let replies = graph.replies(target, &mut for_replies).iter();
                waiting.extend(replies.map(|&reply| (reply, deadline - 2)));
            }
        }
    }

    /// Binds one of these nodes to a move that gets nearer the end: that with the least goal among those whose
    /// move doesn't. `None` if every move lowers the distance already.
    pub(super) fn settle(&mut self, nodes: &mut [Won], edges: &mut Edges) -> Option<Won> {
        let graph = self.policy.graph;
        let goals = self.goals;
        nodes.sort_by_key(|&node| goals.of(Node::Won(node)));
        for duty in [Duty::Goal, Duty::Distance] {
            for &node in nodes.iter().filter(|&node| self.duties.get(node) < Some(&duty)) {
                let does_its_duty = |choice: &Choice| match duty {
                    Duty::Goal => goals.by(*choice) <= goals.of(Node::Won(node)),
                    Duty::Distance => {
                        graph.distance(Node::Lost(choice.target)) < graph.distance(Node::Won(node))
                    }
                };
                let choices = graph.choices(node, edges);
                if does_its_duty(&self.policy.taken(node, choices)) {
                    continue;
                }
                let dutiful = Vec::from_iter(choices.iter().copied().filter(does_its_duty));
                let merit = |&choice: &Choice| {
                    (choice.tier, self.length_by(choice.target, edges), self.policy.rank(choice))
                };
                let best = dutiful.into_iter().min_by_key(merit);
                self.policy
                    .take(node, best.expect("a won node has a move that gets nearer").target);
                self.duties.insert(node, duty);
                return Some(node);
            }
        }
        None
    }
}

#[derive(Default)]
struct Search {
    /// Just the nodes whose length is [`ON_PATH`]. Each is a reply to the move of the one before it.
    path: Vec<Visit>,
    replies: Vec<Won>,
    edges: Edges,
}

impl Search {
    fn measure_from(&mut self, start: Won, lines: &mut Lines<'_>) {
        if lines.length(start) == UNSEEN {
            self.enter(start, lines);
        }
        while let Some(Visit { node, first, next }) = self.path.last_mut() {
            let Some(&reply) = self.replies.get(*next) else {
                let defence = lines.longest(&self.replies[*first..]);
                *lines.defences[lines.policy.target(*node) as usize].get_mut() = defence;
                lines.lengths[*node as usize] = lines.length(defence) + 2;
                self.replies.truncate(*first);
                self.path.pop();
                continue;
            };
            match lines.length(reply) {
                UNSEEN => self.enter(reply, lines),
                ON_PATH => self.break_cycle(reply, lines),
                _ => *next += 1,
            }
        }
    }

    /// Gives the node its length if that is known, and otherwise puts it on the path.
    #[inline(always)]
    fn enter(&mut self, node: Won, lines: &mut Lines<'_>) {
        let target = lines.policy.target(node);
        if lines.next(node) != UNKNOWN {
            lines.lengths[node as usize] = lines.length_by(target, &mut self.edges);
            return;
        }
        lines.lengths[node as usize] = ON_PATH;
        let first = self.replies.len();
        self.replies.extend(lines.policy.graph.replies(target, &mut self.edges));
        self.path.push(Visit { node, first, next: first });
    }

    /// The path has come back to `start`. The search goes on from the node that is settled.
    fn break_cycle(&mut self, start: Won, lines: &mut Lines<'_>) {
        let cycle_at =
            self.path.iter().rposition(|visit| visit.node == start).expect("it is on the path");
        let mut cycle = Vec::from_iter(self.path[cycle_at..].iter().map(|visit| visit.node));
        let settled = lines.settle(&mut cycle, &mut self.edges);
        let settled = settled.expect("not every move of a cycle can get nearer the end");
        while let Some(visit) = self.path.pop() {
            lines.lengths[visit.node as usize] = UNSEEN;
            self.replies.truncate(visit.first);
            if visit.node == settled {
                break;
            }
        }
        self.enter(settled, lines);
    }
}
