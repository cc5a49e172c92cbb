//! What must hold for any bytes at all. The property tests and the fuzzer both check it.

use std::io;

use super::{Batches, ReadOptions};
use crate::batch::{Rows, Table};
use crate::encode::{self, OutputBuffer};
use crate::error::Error;
use crate::format::{BatchView, Hints, InputFormat, Layout, SolutionUse, Style, alternation};
use crate::grids::{Grids, OwnedGrid};
use crate::input::Input;
use crate::random::Random;
use crate::rules::Rules;
use crate::scan::{Parsed, fast_paths};
use crate::solver::InstructionSet;
use crate::symmetry::{Symmetries, Symmetry, Transform};
use crate::verdict::Verdict;

/// A record's line from 1, its offset, its puzzle and its stored solution.
pub type ReadRecord = (u64, u64, Parsed, Option<Parsed>);

/// Reads bytes in chunks of a size, and shows each batch.
fn each_batch(
    bytes: &[u8],
    size: usize,
    options: &ReadOptions,
    mut visit: impl FnMut(&Batches<'_>),
) -> Result<(), Error> {
    let input = Input::reader("input", io::Cursor::new(bytes.to_vec()));
    let mut batches = Batches::new(super::open(&input, options)?, true)?;
    batches.chunk_size = size;
    while batches.advance()? {
        visit(&batches);
    }
    Ok(())
}

/// The records of some bytes, and the error that ended the reading.
pub fn read(bytes: &[u8], size: usize, options: &ReadOptions) -> (Vec<ReadRecord>, Option<String>) {
    let mut found = Vec::new();
    let ending = each_batch(bytes, size, options, |batches| {
        let batch = &batches.batch;
        found.extend((0..batch.len()).map(|at| {
            (
                batches.line(at),
                batch.position(at),
                batch.cells(at).map(OwnedGrid::from),
                batch.stored(at).map(|stored| stored.map(OwnedGrid::from)),
            )
        }));
    });
    (found, ending.err().map(|error| error.to_string()))
}

/// The records of some bytes, written in a layout, or in their own for `None`.
pub fn convert(bytes: &[u8], style: &Style, symmetry: Option<Transform>) -> Vec<u8> {
    let (mut out, mut frame) = (OutputBuffer::default(), None);
    let _ = each_batch(
        bytes,
        1 << 20,
        &ReadOptions::default(),
        |Batches { source, batch, chunk, .. }| {
            let mut rows = Rows::default();
            (0..batch.len()).for_each(|at| {
                rows.push(at, batch.cells(at).map_or(Verdict::Malformed, |_| Verdict::Ok))
            });
            let (mut symmetries, mut puzzles) = (Symmetries::new(), Grids::default());
            for (symmetry, grid) in symmetry.iter().cycle().zip(batch.grids()) {
                symmetries.push(Symmetry::Classic(symmetry));
                puzzles.push(symmetry.apply(grid).values());
            }
            let table = &Table { puzzles: &puzzles, symmetries: &symmetries, ..Table::of(&rows) };
            let schema = &source.description().schema;
            let layout = style.layout.unwrap_or(schema.layout.as_text());
            let Ok(encoder) = encode::new(Some(layout), schema, table, false, Rules::CLASSIC)
            else {
                return;
            };
            let text = chunk.as_deref().map_or(&[][..], |chunk| chunk.text());
            let view = BatchView { table, batch, text, schema, style };
            let _ = encoder.encode(&view, 0, &mut out);
            frame = Some(encoder.frame().clone());
        },
    );
    let Some(frame) = frame.filter(|_| out.rows > 0) else { return Vec::new() };
    let count = frame.count.map_or_else(Vec::new, |count| count(out.rows));
    [&count, &frame.header, &out.bytes[frame.separator.len()..], frame.footer].concat()
}

/// Panics unless the records are the same in chunks of this size, on this instruction set and
/// without the fast paths, and the layout's writer copes with them. A layout that holds nothing but
/// grids must also read back, unless those alternate and so become pairs.
fn probe_with(bytes: &[u8], size: usize, layout: Option<Layout>, instruction_set: InstructionSet) {
    let usual = ReadOptions::default();
    let whole = read(bytes, 1 << 20, &usual);
    let hints = Hints { instruction_set, ..Hints::default() };
    let in_chunks = read(bytes, size, &ReadOptions { hints, ..usual.clone() });
    assert_eq!(in_chunks, whole, "in chunks of {size}, on {instruction_set:?}");
    let style = Style { layout, ..Style::default() };
    let written = convert(bytes, &style, None);
    let general = fast_paths::without(|| (read(bytes, size, &usual), convert(bytes, &style, None)));
    assert_eq!((&general.0, &general.1), (&whole, &written), "without the fast paths");
    if matches!(layout, None | Some(Layout::Csv | Layout::Jsonl | Layout::Pairs | Layout::Golf)) {
        convert(bytes, &style, Some(Transform::random(&mut Random::new(&[1]))));
    } else if reads_back_singly(bytes, &whole.0) {
        let grids = |found: &[ReadRecord]| {
            found.iter().map(|record| record.2.clone().ok()).collect::<Vec<_>>()
        };
        let (again, error) = read(&written, 1 << 20, &usual);
        assert_eq!((grids(&again), error), (grids(&whole.0), None), "as {layout:?}");
    }
}

/// Whether these records, once written without fields, show their own size and make no pairs. A
/// few grids that are nearly empty or full of repeats need not.
fn reads_back_singly(bytes: &[u8], records: &[ReadRecord]) -> bool {
    let grids: Vec<Parsed> = records.iter().map(|record| record.2.clone()).collect();
    let notation = Hints::default().notation(bytes).unwrap_or_default();
    let is_ordinary = |grid: &OwnedGrid| {
        let has_highest = grid.iter().any(|&value| usize::from(value) > notation.size() * 3 / 4);
        grid.len() == 81 && has_highest && !notation.is_jigsaw(grid)
    };
    notation.is_classic()
        && grids.iter().any(Result::is_ok)
        && grids.iter().flatten().all(is_ordinary)
        && alternation(&notation, &grids).is_none()
}

/// Panics unless the records are the same in small chunks, under one of the other ways to read.
fn probe_hints(bytes: &[u8]) {
    let named = Some("answer".to_owned());
    let all = [
        Hints { skip_text: true, ..Hints::default() },
        Hints { format: InputFormat::Grid, ..Hints::default() },
        Hints { format: InputFormat::Csv, ..Hints::default() },
        Hints { column: Some("2".into()), ..Hints::default() },
        Hints { solution_use: SolutionUse::Checked, ..Hints::default() },
        Hints { solution_use: SolutionUse::EveryLine, ..Hints::default() },
        Hints { solution_use: SolutionUse::Sole, solution_column: named, ..Hints::default() },
    ];
    let options = ReadOptions { hints: all[bytes.len() % all.len()].clone(), ..Default::default() };
    assert_eq!(read(bytes, 150, &options), read(bytes, 1 << 20, &options), "{:?}", options.hints);
}

pub fn text_layouts() -> impl Iterator<Item = Layout> {
    Layout::ALL.iter().copied().filter(|&layout| !layout.is_binary() && layout != Layout::Html)
}

/// Probes with each layout, some sizes of chunk and each instruction set. A fuzzer gets further
/// with one case for each input.
pub fn probe(bytes: &[u8]) {
    let layouts = text_layouts().map(Some).chain([None]);
    let sets: Vec<InstructionSet> = InstructionSet::available().collect();
    let cases: Vec<_> =
        [1, 50, 97, 200, 333].into_iter().cycle().zip(layouts).zip(sets.iter().cycle()).collect();
    let chosen = if cfg!(fuzzing) { &cases[bytes.len() % cases.len()..][..1] } else { &cases };
    for &((size, layout), &instruction_set) in chosen {
        probe_with(bytes, size, layout, instruction_set);
    }
    probe_hints(bytes);
}
