//! The open nodes of all searches in the scheduler, as linked stacks in one block of memory.

use std::hint::select_unpredictable;

use super::node::{Guess, Node};
use super::plane::LANES;
use crate::grid::CELLS;

/// The most nodes that can be open at once.
const CAPACITY: usize = 1 << 15;
/// A search with this many open nodes goes back to one lane, which adds at most one for each cell.
pub const WIDE_STACK: usize = 4096;
/// The most nodes that one search can have open.
const MAX_STACK: usize = WIDE_STACK + LANES + CELLS;
/// The most nodes that a step of the scheduler takes: in each lane a new root and a guess.
const STEP_NODES: usize = 2 * LANES;
/// With no more free nodes than this, only the oldest search goes on.
const RESERVE: usize = MAX_STACK + 2 * STEP_NODES;

/// A node's place in the pool, or among the nodes of the narrow searches.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(u16);

impl NodeId {
    /// A node that belongs to no puzzle. It fills unused lanes.
    pub const DUMMY: Self = Self(0);

    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The open nodes of one puzzle.
#[derive(Clone, Copy, Default)]
pub struct NodeStack {
    top: NodeId,
    bottom: NodeId,
    len: u16,
}

impl NodeStack {
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.len as usize
    }
}

/// Its memory is reserved at once but touched only as needed, and the latest freed node is the
/// next one used, so the working set stays in cache.
pub struct Pool {
    pub nodes: Vec<Node>,
    /// By node: the one below it on its stack.
    below: Vec<NodeId>,
    /// The latest freed node, which has the other free ones below it.
    next_free: NodeId,
    free_nodes: usize,
}

impl Pool {
    pub fn new() -> Self {
        let mut nodes = Vec::with_capacity(CAPACITY);
        let mut below = Vec::with_capacity(CAPACITY);
        nodes.push(Node::BLANK);
        below.push(NodeId::DUMMY);
        Self { nodes, below, next_free: NodeId::DUMMY, free_nodes: 0 }
    }

    /// Whether, with this many more nodes and then a step on every lane, any one search could
    /// still run to its end.
    #[inline(always)]
    pub fn has_space_for(&self, nodes: usize) -> bool {
        CAPACITY - self.nodes.len() + self.free_nodes > RESERVE + nodes
    }

    /// Makes sure that enough nodes are free for a step, so that no loop over lanes has to grow the pool.
    pub fn prepare_step(&mut self) {
        while self.free_nodes < STEP_NODES {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        assert!(self.nodes.len() < CAPACITY, "the scheduler leaves space for every step");
        self.nodes.push(Node::BLANK);
        self.below.push(NodeId::DUMMY);
        self.release(NodeId::new(self.nodes.len() - 1));
    }

    /// Pushes a free node with any content.
    #[inline(always)]
    pub fn push_new(&mut self, stack: &mut NodeStack) -> NodeId {
        let node = self.next_free;
        self.next_free = self.below[node.index()];
        self.free_nodes -= 1;
        self.push(stack, node);
        node
    }

    /// Pushes a copy of a node from outside the pool. It needs no [`Pool::prepare_step`].
    #[inline]
    pub fn push_copy(&mut self, stack: &mut NodeStack, node: &Node) {
        if self.free_nodes == 0 {
            self.grow();
        }
        let copy = self.push_new(stack);
        self.nodes[copy.index()] = *node;
    }

    /// Pushes the two halves of a node: on top the one with the guess placed. Returns that
    /// half and the other.
    #[inline(always)]
    pub fn push_split(
        &mut self,
        stack: &mut NodeStack,
        node: NodeId,
        guess: Guess,
    ) -> [&mut Node; 2] {
        let alternative = self.push_new(stack);
        self.push(stack, node);
        let halves = self.nodes.get_disjoint_mut([node.index(), alternative.index()]);
        let [node, alternative] = halves.expect("a node in use is not free");
        node.split(alternative, guess);
        [node, alternative]
    }

    #[inline(always)]
    pub fn push(&mut self, stack: &mut NodeStack, node: NodeId) {
        self.below[node.index()] = stack.top;
        let bottom = select_unpredictable(stack.len == 0, node, stack.bottom);
        *stack = NodeStack { top: node, bottom, len: stack.len + 1 };
    }

    /// Takes the top node off a stack that is not empty.
    #[inline(always)]
    pub fn pop(&self, stack: &mut NodeStack) -> NodeId {
        let node = stack.top;
        stack.top = self.below[node.index()];
        stack.len -= 1;
        node
    }

    #[inline(always)]
    pub fn release(&mut self, node: NodeId) {
        self.below[node.index()] = self.next_free;
        self.next_free = node;
        self.free_nodes += 1;
    }

    /// Releases every node of a stack.
    #[inline(always)]
    pub fn clear(&mut self, stack: &mut NodeStack) {
        let NodeStack { top, bottom, len } = std::mem::take(stack);
        if len > 0 {
            self.below[bottom.index()] = self.next_free;
            self.next_free = top;
            self.free_nodes += usize::from(len);
        }
    }
}
