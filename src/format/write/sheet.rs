//! The parts that an output is put together from.

/// Entries on their way to one output.
#[derive(Default)]
pub struct Sheet {
    pub bytes: Vec<u8>,
    pub entries: u64,
}

/// What stands around the entries of an output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// Whether the number of entries comes first.
    pub counted: bool,
    pub header: Vec<u8>,
    /// Every entry starts with this, which the first of an output drops.
    pub separator: &'static [u8],
    pub footer: &'static [u8],
    /// The input's fields as they pass through. Two inputs can share an output if these agree.
    pub fields: String,
}
