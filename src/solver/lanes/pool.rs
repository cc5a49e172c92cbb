//! Room for the open nodes of every puzzle in flight, as linked stacks in one block.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::node::Node;
use super::plane::LANES;
use crate::grid::CELLS;
use crate::solver::query::Query;

/// The most nodes that can be open at once.
const CAPACITY: usize = 1 << 15;
/// A search with this many open nodes goes back to one lane, which adds at most one for each cell.
pub const WIDE_STACK: usize = 4096;
/// The most nodes that one search can have open.
const MAX_STACK: usize = WIDE_STACK + LANES + CELLS;
/// The most nodes that one step takes: roots for two hands, and a guess in every lane.
const STEP_NODES: usize = 3 * LANES;

/// A node's place in the pool.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct NodeId(u16);

impl NodeId {
    /// A node that belongs to no puzzle. It fills unused lanes.
    pub const SPARE: Self = Self(0);

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What is known of a node besides its candidates.
#[derive(Clone, Copy, Default)]
struct Link {
    /// The node below it on its stack.
    below: NodeId,
    /// The cell of the guess that led to it.
    guessed: u8,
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
    links: Vec<Link>,
    /// The latest freed node, which links to the others.
    next_free: NodeId,
    free_nodes: usize,
}

impl Pool {
    pub fn new() -> Self {
        let mut nodes = Vec::with_capacity(CAPACITY);
        let mut links = Vec::with_capacity(CAPACITY);
        nodes.push(Node::BLANK);
        links.push(Link::default());
        Self { nodes, links, next_free: NodeId::SPARE, free_nodes: 0 }
    }

    /// Whether any one search could still run to its end after a step on every lane.
    #[inline(always)]
    pub fn is_roomy(&self) -> bool {
        CAPACITY - self.nodes.len() + self.free_nodes > MAX_STACK + 2 * STEP_NODES
    }

    /// Frees enough nodes for a step, so that no loop over lanes has to grow the pool.
    pub fn prepare_step(&mut self) {
        while self.free_nodes < STEP_NODES {
            assert!(self.nodes.len() < CAPACITY, "the scheduler leaves room for every step");
            self.nodes.push(Node::BLANK);
            self.links.push(Link::default());
            self.release(NodeId((self.nodes.len() - 1) as u16));
        }
    }

    /// A new node for the start of a puzzle's search, and the puzzle's number of clues.
    #[inline(always)]
    pub fn root<S: Simd>(&mut self, simd: S, query: &Query<'_>, puzzle: usize) -> (NodeId, usize) {
        let root = self.take();
        let node = &mut self.nodes[root.index()];
        let clues = node.load(simd, &query.puzzles[puzzle]);
        if let Some(&(cell, digit)) = query.ruled_out.get(puzzle) {
            node.remove(cell, digit);
        }
        (root, clues)
    }

    /// A node with any content.
    #[inline(always)]
    fn take(&mut self) -> NodeId {
        let node = self.next_free;
        self.next_free = self.links[node.index()].below;
        self.free_nodes -= 1;
        node
    }

    #[inline(always)]
    pub fn release(&mut self, node: NodeId) {
        self.links[node.index()].below = self.next_free;
        self.next_free = node;
        self.free_nodes += 1;
    }

    /// Releases every node of a stack.
    #[inline(always)]
    pub fn clear(&mut self, stack: &mut NodeStack) {
        let NodeStack { top, bottom, len } = std::mem::take(stack);
        if len > 0 {
            self.links[bottom.index()].below = self.next_free;
            self.next_free = top;
            self.free_nodes += usize::from(len);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, stack: &mut NodeStack, node: NodeId) {
        self.links[node.index()].below = stack.top;
        let bottom = select_unpredictable(stack.len == 0, node, stack.bottom);
        *stack = NodeStack { top: node, bottom, len: stack.len + 1 };
    }

    /// Pushes the two halves of a node: on top the one with the cell's lowest candidate placed.
    #[inline(always)]
    pub fn push_split(&mut self, stack: &mut NodeStack, node: NodeId, cell: u8) {
        let rest = self.take();
        let halves = self.nodes.get_disjoint_mut([node.index(), rest.index()]);
        let [placed, others] = halves.expect("a node in use is not free");
        placed.split(others, usize::from(cell));
        self.links[rest.index()] = Link { below: stack.top, guessed: cell };
        self.links[node.index()] = Link { below: rest, guessed: cell };
        let bottom = select_unpredictable(stack.len == 0, rest, stack.bottom);
        *stack = NodeStack { top: node, bottom, len: stack.len + 2 };
    }

    /// Takes the top node off a stack that is not empty.
    #[inline(always)]
    pub fn pop(&self, stack: &mut NodeStack) -> NodeId {
        let node = stack.top;
        stack.top = self.links[node.index()].below;
        stack.len -= 1;
        node
    }

    /// The cell of the latest guess that led to a node.
    #[inline(always)]
    pub fn guessed(&self, node: NodeId) -> usize {
        usize::from(self.links[node.index()].guessed)
    }
}
