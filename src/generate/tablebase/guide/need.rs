//! Whether a section needs a guide at all. It doesn't if every line of winning moves reaches the end within the
//! bound. This is a depth-first search for the longest, which stops at the first cycle.

use std::vec::Vec;

use super::graph::{END, EXIT, Edges, FIRST_LOST, Graph, LAST_STEP, Node};
use crate::generate::{Error, Stage, tablebase::job::Job};

pub(super) fn any_choice_finishes(graph: &Graph<'_>, job: &mut Job<'_>) -> Result<bool, Error> {
    const UNSEEN: u32 = u32::MAX;
    const ON_PATH: u32 = u32::MAX - 1;
    let slot = |node| match node {
        Node::Won(won) => won as usize,
        Node::Lost(lost) => graph.won.len() + lost as usize,
    };
    let mut lengths = job.memory.clone().filled(graph.len(), || UNSEEN)?;
    for node in [Node::Won(END), Node::Won(LAST_STEP), Node::Lost(EXIT)] {
        lengths[slot(node)] = graph.distance(node);
    }
    let mut edges = Edges::default();
    let mut successors = Vec::new();
    // The nodes that are waiting for a length. Those on the path have their successors above them.
    let mut stack = Vec::new();
    let lost_nodes = (FIRST_LOST..graph.lost.len() as u32).map(Node::Lost);
    for (start, count) in graph.won_nodes().map(Node::Won).chain(lost_nodes).zip(1u32..) {
        if count % (1 << 16) == 0 {
            job.report(Stage::Guiding, 0, None)?;
        }
        stack.push(start);
        while let Some(&node) = stack.last() {
            if lengths[slot(node)] < ON_PATH {
                stack.pop();
                continue;
            }
            lengths[slot(node)] = ON_PATH;
            successors.clear();
            match node {
                Node::Won(won) => {
                    let choices = graph.choices(won, &mut edges).iter();
                    successors.extend(choices.map(|choice| Node::Lost(choice.target)));
                }
                Node::Lost(lost) => {
                    successors
                        .extend(graph.replies(lost, &mut edges).iter().copied().map(Node::Won));
                }
            }
            if successors.iter().any(|&next| lengths[slot(next)] == ON_PATH) {
                return Ok(false);
            }
            match successors.iter().map(|&next| lengths[slot(next)]).fold(0, u32::max) {
                UNSEEN => stack.extend(&successors),
                rest if rest >= graph.bound => return Ok(false),
                rest => lengths[slot(node)] = rest + 1,
            }
        }
    }
    Ok(true)
}
