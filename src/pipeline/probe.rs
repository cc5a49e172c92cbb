//! What must hold for any bytes at all. The property tests and the fuzzer both check it.

use super::document::{Chunk, Document};
use crate::format::{
    Batch, Content, Entry, Fault, Format, Hints, Layout, Sheet, Style, Writer, fast_paths,
};
use crate::grid::Grid;
use crate::input::Source;
use crate::random::Random;
use crate::symmetry::Transform;

/// A record's line from 1, its offset and its puzzle.
pub type Found = (u64, u64, Result<Grid, Fault>);

/// Reads bytes in chunks of a size. Returns the records, and the error that ended the reading.
pub fn read(
    bytes: &[u8],
    size: usize,
    mut each: impl FnMut(&Format, &Entry<'_>),
) -> (Vec<Found>, Option<String>) {
    let (mut found, mut chunk, mut batch) = (Vec::new(), Chunk::default(), Batch::default());
    let mut read_all = || {
        let source = Source::of_bytes(bytes).map_err(|error| error.to_string())?;
        let mut document = Document::new("input".into(), source, &Hints::default())
            .map_err(|error| error.to_string())?;
        let mut census = document.preamble();
        while !document.is_finished() {
            document.cut(size, &mut chunk).map_err(|error| error.to_string())?;
            let lines = chunk.read(&document.detected.format, &mut batch, |batch| {
                for entry in (0..batch.len()).map(|index| batch.entry(&chunk.bytes, index)) {
                    found.push((
                        census.lines + entry.line() as u64 + 1,
                        chunk.offset + entry.offset() as u64,
                        entry.puzzle().copied(),
                    ));
                    each(&document.detected.format, &entry);
                }
            });
            census.lines +=
                lines.map_err(|fatal| census.locate("input", fatal).to_string())? as u64;
        }
        Ok(())
    };
    let error = read_all().err();
    (found, error)
}

/// The records of some bytes, written in a layout.
pub fn convert(bytes: &[u8], style: &Style, transform: Option<&Transform>) -> Vec<u8> {
    let (mut sheet, mut writer) = (Sheet::default(), None);
    read(bytes, 1 << 20, |format, entry| {
        let writer =
            writer.get_or_insert_with(|| Writer::new(format, style, Content::Puzzle, style.layout));
        writer.puzzle(&mut sheet, entry, transform);
    });
    let Some(frame) = writer.as_ref().map(Writer::frame) else { return Vec::new() };
    let count = if frame.counted { format!("{}\n", sheet.entries) } else { String::new() };
    [count.as_bytes(), &frame.header, &sheet.bytes[frame.separator.len()..], frame.footer].concat()
}

/// The number of records that a count before the body would give.
fn census(bytes: &[u8]) -> Option<usize> {
    let document = Document::new("input".into(), Source::of_bytes(bytes).ok()?, &Hints::default());
    Some(document.ok()?.census(u64::MAX, u64::MAX).ok()?.records as usize)
}

/// Panics unless the records are the same in chunks of this size and without the fast paths, and
/// the layout's writer copes with them. A layout that holds nothing but grids must also read back.
fn probe_with(bytes: &[u8], size: usize, layout: Option<Layout>) {
    let whole = read(bytes, 1 << 20, |_, _| {});
    assert_eq!(read(bytes, size, |_, _| {}), whole, "in chunks of {size}");
    assert_eq!(census(bytes), whole.1.is_none().then_some(whole.0.len()));
    let style = Style { layout, ..Style::default() };
    let written = convert(bytes, &style, None);
    let general =
        fast_paths::without(|| (read(bytes, size, |_, _| {}), convert(bytes, &style, None)));
    assert_eq!((&general.0, &general.1), (&whole, &written), "without the fast paths");
    if matches!(layout, None | Some(Layout::Csv | Layout::Jsonl | Layout::Pairs | Layout::Golf)) {
        convert(bytes, &style, Some(&Transform::random(&mut Random::new(&[1]))));
    } else {
        let grids = |found: &[Found]| found.iter().map(|record| record.2.ok()).collect::<Vec<_>>();
        let (again, error) = read(&written, 1 << 20, |_, _| {});
        assert_eq!((grids(&again), error), (grids(&whole.0), None), "as {layout:?}");
    }
}

/// Probes with each layout and some sizes of chunk. A fuzzer gets further with one for each input.
pub fn probe(bytes: &[u8]) {
    let layouts = Layout::ALL.iter().copied().map(Some).chain([None]);
    let cases: Vec<_> = [1, 50, 97, 200, 333].into_iter().cycle().zip(layouts).collect();
    let chosen = if cfg!(fuzzing) { &cases[bytes.len() % cases.len()..][..1] } else { &cases };
    for &(size, layout) in chosen {
        probe_with(bytes, size, layout);
    }
}
