//! A JSON document as a tree that knows where its grids are.

use super::syntax::{children, content, unquote};
use crate::batch::RecordError;
use crate::format::hints::Hints;
use crate::format::names::{PUZZLE_NAMES, SOLUTION_NAMES, is_among};
use crate::format::survey::FieldKind;
use crate::scan::{Makings, Notation};

/// A value of the document. A grid has no children, however it is spelled.
pub struct JsonValue<'a> {
    /// With its quotes. It is empty for an element of an array.
    pub key: &'a [u8],
    pub text: &'a [u8],
    pub children: Vec<Self>,
    /// How many grids it holds, damaged ones too, and how many of those have blanks.
    pub grids: usize,
    pub open: usize,
    /// Whether it is a grid that can be read, and nothing else.
    is_plain_grid: bool,
    pub notation: &'a Notation,
}

impl<'a> JsonValue<'a> {
    pub fn of(notation: &'a Notation, text: &'a [u8], key: &'a [u8]) -> Self {
        // Trying a long list as one grid would make the work grow with the square of its depth.
        let is_long = || memchr::memchr_iter(b',', text).nth(4 * notation.cells()).is_some();
        let is_flat = !text.starts_with(b"{")
            && !(text.starts_with(b"[") && (is_long() || text.contains(&b'{')));
        let kind = if is_flat { FieldKind::of(notation, &content(text)) } else { FieldKind::Other };
        let is_plain_grid = matches!(kind, FieldKind::Whole(..));
        let mut node =
            Self { notation, key, text, children: Vec::new(), grids: 0, open: 0, is_plain_grid };
        if !is_plain_grid {
            let places = children(text).unwrap_or_default().into_iter();
            node.children =
                places.map(|[key, value]| Self::of(notation, &text[value], &text[key])).collect();
            node.grids = node.children.iter().map(|child| child.grids).sum();
            node.open = node.children.iter().map(|child| child.open).sum();
        }
        let is_open = match kind {
            _ if node.grids > 0 => return node,
            FieldKind::Whole(fill, _) | FieldKind::InProse(fill, ..) | FieldKind::Damaged(fill) => {
                fill.has_blanks
            }
            FieldKind::Jigsaw => {
                !notation.alone(&content(text)).is_some_and(|grid| notation.is_region_map(&grid))
            }
            FieldKind::Unread(Makings {
                seems: Some(RecordError::OtherBlank(_) | RecordError::OtherSize(..)),
                blanks,
                ..
            }) => blanks > 0,
            _ => return node,
        };
        Self { children: Vec::new(), grids: 1, open: is_open.into(), ..node }
    }

    /// Whether it is an array of nothing but `null` and the like.
    pub fn is_list_of_nulls(&self) -> bool {
        let is_null =
            |element: &Self| self.notation.seems(element.text) == Some(RecordError::Placeholder);
        !self.is_object() && !self.children.is_empty() && self.children.iter().all(is_null)
    }

    pub fn is_grid(&self) -> bool {
        self.grids > 0 && self.children.is_empty()
    }

    pub fn is_object(&self) -> bool {
        self.text.starts_with(b"{")
    }

    fn is_named(&self, names: &[&str]) -> bool {
        is_among(&unquote(self.key), names)
    }

    /// Whether it holds one puzzle, with whatever belongs to that.
    pub fn is_record(&self, hints: &Hints) -> bool {
        let given = hints
            .column
            .iter()
            .chain(&hints.solution_column)
            .filter_map(|name| name.split('.').next());
        let names: Vec<&str> =
            PUZZLE_NAMES.into_iter().chain(SOLUTION_NAMES).chain(given).collect();
        let has_named_grid =
            self.children.iter().any(|child| child.is_grid() && child.is_named(&names));
        self.is_grid()
            || has_named_grid
            || (self.grids == 1 || self.open == 1 && self.grids <= 3)
                && !self.has_list_of_records()
                && !self.children.iter().any(Self::has_lost_puzzle)
    }

    /// Whether it is an object with the key `puzzle`, but no grid.
    pub fn has_lost_puzzle(&self) -> bool {
        self.grids == 0 && self.child("puzzle").is_some()
    }

    /// Whether an array within it holds grids that are not prose.
    fn has_list_of_records(&self) -> bool {
        fn has_plain_grid(node: &JsonValue<'_>) -> bool {
            node.is_plain_grid || node.children.iter().any(has_plain_grid)
        }
        let is_such = |child: &Self| {
            if child.is_object() {
                child.has_list_of_records()
            } else {
                // The turns of a chat share one puzzle and its answer among them.
                child
                    .children
                    .iter()
                    .any(|element| element.grids == child.grids && has_plain_grid(element))
            }
        };
        self.children.iter().any(is_such)
    }

    /// Whether one of its members is a list of several objects that each have a puzzle.
    pub fn wraps_records(&self) -> bool {
        let has_puzzle = |element: &&Self| element.is_object() && element.open > 0;
        let is_such =
            |list: &Self| !list.is_object() && list.children.iter().filter(has_puzzle).count() > 1;
        self.children.iter().any(is_such) && !self.has_one_puzzle()
    }

    /// Whether all its grids with blanks are the same.
    pub fn has_one_puzzle(&self) -> bool {
        if self.open <= 1 {
            return true;
        }
        let found =
            self.notation.scan(self.text).grids.into_iter().filter_map(|found| found.grid.ok());
        let mut puzzles: Vec<_> = found.filter(|grid| !self.notation.is_complete(grid)).collect();
        puzzles.dedup();
        puzzles.len() == 1
    }

    /// Whether it is a list or a map of bare grids, as one column of a table is.
    pub fn is_column(&self) -> bool {
        self.grids > 0
            && self.children.iter().all(|child| child.is_grid() || child.grids == 0)
            && !self.is_grid()
    }

    /// The children that are the columns of a table, if it is one: of grids, and beside them at
    /// least one more of solutions or of other values.
    pub fn columns(&self) -> Option<Vec<&Self>> {
        let with_grids: Vec<&Self> = self.children.iter().filter(|child| child.grids > 0).collect();
        let first = with_grids
            .first()
            .filter(|_| self.is_object() && with_grids.iter().all(|child| child.is_column()))?;
        let keys = |column: &Self| column.children.iter().map(|cell| cell.key).collect::<Vec<_>>();
        let is_alike = |child: &Self| keys(child) == keys(first);
        let has_name = self
            .children
            .iter()
            .any(|child| child.is_named(&PUZZLE_NAMES) || child.is_named(&SOLUTION_NAMES));
        let open_columns =
            with_grids.iter().filter(|column| column.open * 2 > column.grids).count();
        // Without a name to tell, a list of nulls may be puzzles that were lost.
        let may_be_lost = self.children.iter().any(Self::is_list_of_nulls);
        let is_table = has_name
            || with_grids.len() == 1 && !may_be_lost
            || open_columns == 1
                && !may_be_lost
                && with_grids.iter().all(|column| column.open * 2 != column.grids)
                && with_grids.iter().all(|column| column.is_object() == first.is_object())
                && (with_grids.iter().all(|column| is_alike(column)) || !first.is_object());
        let is_part = |child: &&Self| {
            child.grids > 0
                || is_alike(child)
                || child.is_named(&SOLUTION_NAMES) && !child.children.is_empty()
        };
        let columns: Vec<&Self> = self.children.iter().filter(is_part).collect();
        (is_table && columns.len() > 1 && first.child("puzzle").is_none()).then_some(columns)
    }

    pub fn child(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.is_named(&[key]))
    }
}
