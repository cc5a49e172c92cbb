//! `read`.

use std::path::PathBuf;

use ninefold::{Cancel, InputFormat, Message, Run, Shape};
use numpy::PyArray1;
use numpy::prelude::*;
use pyo3::prelude::*;

use crate::errors::{exception, value_error, warn, with_keywords};
use crate::interrupt;
use crate::keywords::{self, Whole};

/// Return (puzzles, solutions) from any file or folder that the command reads.
///
/// Both are uint8 arrays of shape (N, size * size), and `solutions` is None if the file stores none. A
/// malformed record raises ValueError with its line. A stored solution that is missing or is not a grid
/// becomes a row of zeros, with a warning.
///
/// format: the format of the file, such as "csv". By default it is detected.
/// column, solution_column: the column or key that holds the puzzle, or its solution: a name, or a
///     number from 1.
/// size, box: the number of rows in a grid, and the shape of a box. By default the size is detected.
/// skip_text: skip lines of ordinary text, instead of raising ValueError.
/// mmap: False reads the file without a memory map. Use it if another program may truncate the file
///     meanwhile, which would kill the process.
/// offset: 1 means that arrays hold each value + 1, both in an npy file and in the result.
#[pyfunction]
#[pyo3(signature = (
    path, *, format=None, column=None, solution_column=None, skip_text=false, mmap=true, size=None,
    r#box=None, offset=0
))]
pub fn read<'py>(
    py: Python<'py>,
    path: PathBuf,
    format: Option<&str>,
    column: Option<&Bound<'py, PyAny>>,
    solution_column: Option<&Bound<'py, PyAny>>,
    skip_text: bool,
    mmap: bool,
    size: Option<Whole>,
    r#box: Option<&Bound<'py, PyAny>>,
    offset: Whole,
) -> PyResult<(Bound<'py, PyAny>, Option<Bound<'py, PyAny>>)> {
    // The limit for the size of the grids is checked once that is known.
    let offset = keywords::at_most("offset", offset, u8::MAX.into())? as u8;
    let mut run = Run::new(&path).offset(offset).skip_text(skip_text).mmap(mmap);
    let wanted = keywords::shape(size, r#box)?;
    run = wanted.into_iter().fold(run, Run::shape);
    if let Some(format) = format {
        run = run.format(keywords::one_of("format", format, InputFormat::ALL, InputFormat::name)?);
    }
    if let Some(column) = column {
        run = run.column(&column.to_string());
    }
    if let Some(column) = solution_column {
        run = run.solution_column(&column.to_string());
    }
    let dataset = interrupt::run_blocking(py, move |cancel| Dataset::read(&run, offset, cancel))??;

    for warning in dataset.warnings.iter().map(with_keywords).chain(dataset.warning()) {
        warn(py, warning)?;
    }
    let shape = dataset.shape.or(wanted).unwrap_or_default();
    keywords::offset(offset.into(), shape)?;
    let array = |cells: Vec<u8>| {
        let lengths = [cells.len() / shape.cells(), shape.cells()];
        PyArray1::from_vec(py, cells).reshape(lengths).map(Bound::into_any)
    };
    let Dataset { puzzles, solutions, .. } = dataset;
    Ok((array(puzzles)?, (!solutions.is_empty()).then(|| array(solutions)).transpose()?))
}

/// The rows of a file.
#[derive(Default)]
struct Dataset {
    /// Unknown while there is no record.
    shape: Option<Shape>,
    records: usize,
    puzzles: Vec<u8>,
    /// It is empty if no record has a place for a solution.
    solutions: Vec<u8>,
    /// How many records lack a readable solution, and the file and line of the first.
    missing: usize,
    first_missing: Option<String>,
    warnings: Vec<Message>,
}

impl Dataset {
    fn read(run: &Run, offset: u8, cancel: &Cancel) -> PyResult<Self> {
        let push = |rows: &mut Vec<u8>, grid: &[u8]| {
            rows.extend(grid.iter().map(|value| value.wrapping_add(offset)));
        };
        let mut dataset = Self::default();
        let mut records = run.records();
        while !cancel.is_cancelled()
            && let Some(record) = records.next_of_any_size().map_err(exception)?
        {
            let place = || format!("{}:{}", record.file_name(), record.line());
            let puzzle = record.puzzle().map_err(|cause| {
                value_error(format_args!("{}: {}", place(), with_keywords(&cause.message())))
            })?;
            let solution = record.solution().map(Result::ok);
            if solution.flatten().is_none() {
                dataset.missing += 1;
                dataset.first_missing.get_or_insert_with(place);
            }
            if let Some(Some(solution)) = solution {
                dataset.solutions.resize(dataset.puzzles.len(), 0);
                push(&mut dataset.solutions, solution);
            }
            push(&mut dataset.puzzles, puzzle);
            // The first place for a solution may come late in the file.
            if solution.is_some() || !dataset.solutions.is_empty() {
                dataset.solutions.resize(dataset.puzzles.len(), 0);
            }
            (dataset.shape, dataset.records) = (Some(record.shape()), dataset.records + 1);
        }
        Ok(Self { warnings: records.warnings().to_vec(), ..dataset })
    }

    fn warning(&self) -> Option<String> {
        let place = self.first_missing.as_ref().filter(|_| !self.solutions.is_empty())?;
        Some(format!(
            "{place}: the solution is missing or is not a grid; {} of {} solutions are returned as zeros",
            self.missing, self.records
        ))
    }
}
