//! An npy file, cut into chunks of rows.

use std::cmp::Ordering;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::{Deref, Range};
use std::sync::Arc;

use super::binary::{PIECE, RowShare, seekable};
use super::{Chunk, Description, ReadOptions, Source};
use crate::batch::{Batch, Extent};
use crate::error::{Error, InputError};
use crate::format::npy::{Header, LONGEST_HEADER, RowReader, check_offset};
use crate::format::{Layout, Origin, Preamble, SAMPLE_SIZE, Schema, refuse_selectors};
use crate::input::OpenInput;

pub struct NpySource {
    description: Description,
    reader: Arc<RowReader>,
    data: Data,
    rows: RowShare,
}

enum Data {
    /// C order is read from front to back.
    ByRow(Box<OpenInput>),
    /// Fortran order is read in as many places at once as a row has numbers.
    ByCell(File),
}

impl NpySource {
    pub fn new(mut opened: OpenInput, options: &ReadOptions) -> Result<Self, Error> {
        let input = opened.input.clone();
        let name = input.name();
        let locate = |error: InputError| error.locate(&name, 0);
        let header = Header::parse(opened.peek(LONGEST_HEADER)?.0).map_err(locate)?;
        let shape = options.hints.shape_or(header.side).unwrap_or_default();
        check_offset(options.offset, shape)?;
        refuse_selectors(&options.hints).map_err(locate)?;

        let sample_rows = header.rows.min(SAMPLE_SIZE.min(PIECE / header.row_size()) as u64);
        let (data, sample) = if header.is_fortran {
            let file = seekable(opened)?;
            let size = file.metadata().map_err(|error| input.failed(error))?.len();
            check_size(&header, size).map_err(locate)?;
            let sample = gather(&file, &header, 0..sample_rows);
            (Data::ByCell(file), sample.map_err(|error| input.failed(error))?)
        } else {
            opened.plain_size().map_or(Ok(()), |size| check_size(&header, size)).map_err(locate)?;
            opened.discard(header.size);
            let sample = opened.peek(sample_rows as usize * header.row_size())?.0.to_vec();
            (Data::ByRow(Box::new(opened)), sample)
        };
        let mut schema = Schema {
            origin: Origin::Npy(Arc::new(header.clone())),
            ..Schema::of_grids("npy", Layout::Npy, b'.').with_shape(shape)
        };
        if header.has_pairs {
            schema = schema.with_fields(&["puzzle".into(), "solution".into()], Some(0), Some(1));
        }
        let reader = RowReader::new(header, shape, options.offset, &sample).map_err(locate)?;
        let mut description = Description::new(name, schema, Preamble::default());
        let rows =
            RowShare::new(reader.header.rows, input.size()?, options.shard, &mut description);
        let mut source = Self { description, reader: Arc::new(reader), data, rows };
        source.skip_to_share()?;
        Ok(source)
    }

    fn skip_to_share(&mut self) -> Result<(), Error> {
        let step = PIECE / self.reader.header.row_size();
        let first = if self.reader.header.is_fortran { 0 } else { self.rows.first };
        (0..first)
            .step_by(step)
            .try_for_each(|start| self.take(start..first.min(start + step as u64)).map(drop))
    }

    /// The bytes of the next rows, in C order.
    fn take(&mut self, rows: Range<u64>) -> Result<Box<dyn Deref<Target = [u8]> + Send>, Error> {
        let (header, name) = (&self.reader.header, &self.description.name);
        match &mut self.data {
            Data::ByCell(file) => {
                Ok(Box::new(gather(file, header, rows).map_err(|error| Error::io(name, error))?))
            }
            Data::ByRow(opened) => {
                // The size of a stream shows only at its end.
                let length = (rows.end - rows.start) as usize * header.row_size();
                let position = opened.position();
                let (bytes, ends) = opened.peek(length)?;
                if ends || rows.end == header.rows {
                    check_size(header, position + bytes.len() as u64 + u64::from(!ends))
                        .map_err(|error| error.locate(name, 0))?;
                }
                Ok(Box::new(opened.take(length, length)))
            }
        }
    }
}

/// Fails unless a file of this size holds the array and nothing else.
fn check_size(header: &Header, size: u64) -> Result<(), InputError> {
    let Header { rows, .. } = header;
    let held = size.saturating_sub(header.size as u64);
    let row_size = header.row_size() as u64;
    match held.cmp(&(rows * row_size)) {
        Ordering::Equal => Ok(()),
        Ordering::Less => Err(InputError::whole(format!(
            "the npy file is truncated: its header declares {rows} grids, but it holds only {}",
            held / row_size
        ))),
        Ordering::Greater => Err(InputError::whole(format!(
            "more data follows the {rows} grids that the npy header declares; save each array to a file of its own"
        ))),
    }
}

/// Some rows of an array in Fortran order, put into C order.
fn gather(mut file: &File, header: &Header, rows: Range<u64>) -> io::Result<Vec<u8>> {
    let size = header.numbers.size();
    let numbers = header.row_size() / size;
    let mut strip = vec![0; (rows.end - rows.start) as usize * size];
    let mut bytes = vec![0; numbers * strip.len()];
    for place in 0..numbers {
        let start = (place as u64 * header.rows + rows.start) * size as u64;
        file.seek(SeekFrom::Start(header.size as u64 + start))?;
        file.read_exact(&mut strip)?;
        let cell = header.place_in_row(place);
        for (row, number) in bytes.chunks_exact_mut(numbers * size).zip(strip.chunks_exact(size)) {
            row[cell * size..][..size].copy_from_slice(number);
        }
    }
    Ok(bytes)
}

impl<'a> Source<'a> for NpySource {
    fn description(&self) -> &Description {
        &self.description
    }

    fn cut(&mut self, size: usize) -> Result<Box<dyn Chunk + 'a>, Error> {
        let rows = self.rows.cut(
            (size / self.reader.header.row_size()).clamp(1, Batch::capacity_for(self.reader.shape)),
        );
        Ok(Box::new(NpyChunk {
            first_row: rows.start,
            bytes: self.take(rows)?,
            reader: Arc::clone(&self.reader),
            is_finished: false,
        }))
    }

    fn is_finished(&self) -> bool {
        self.rows.left.is_empty()
    }

    fn left(&self) -> Option<u64> {
        Some(self.rows.rows_left() * self.reader.header.row_size() as u64)
    }

    fn progress(&self) -> u64 {
        self.rows.progress()
    }

    fn count(&self) -> Result<Option<u64>, Error> {
        Ok(Some(self.rows.count()))
    }

    fn preceding(&self) -> Result<Extent, Error> {
        Ok(Extent { lines: self.rows.first, records: self.rows.first })
    }
}

/// One batch of rows.
struct NpyChunk {
    bytes: Box<dyn Deref<Target = [u8]> + Send>,
    first_row: u64,
    reader: Arc<RowReader>,
    is_finished: bool,
}

impl Chunk for NpyChunk {
    fn read(&mut self, batch: &mut Batch, _: bool) -> Result<(), InputError> {
        batch.reset(self.reader.shape, false);
        batch.offset = self.first_row;
        self.reader.read(&self.bytes, batch);
        self.is_finished = true;
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.is_finished
    }

    fn lines(&self) -> u64 {
        (self.bytes.len() / self.reader.header.row_size()) as u64
    }

    fn size(&self) -> usize {
        self.bytes.len()
    }

    fn text(&self) -> &[u8] {
        &self.bytes
    }
}
