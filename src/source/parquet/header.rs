//! The header of a page, which the `parquet` crate does not show.
//!
//! It is a struct in Thrift's compact protocol.

use std::io::{self, Read};

/// What a page says of itself. A negative size or count reads as the largest number.
#[derive(Clone, Copy, Default)]
pub struct PageHeader {
    pub unpacked_size: u64,
    pub stored_size: u64,
    /// The CRC-32 of the stored bytes.
    pub checksum: Option<u32>,
    pub content: Content,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Content {
    /// So many values, nulls included.
    Values(u64),
    /// A dictionary of so many entries.
    Dictionary(u64),
    #[default]
    Other,
}

impl PageHeader {
    pub fn read(reader: &mut impl Read) -> io::Result<Self> {
        let mut header = Self::default();
        header.read_struct(reader, &[])?;
        Ok(header)
    }

    /// Reads the struct to which a path of field numbers leads.
    fn read_struct(&mut self, reader: &mut impl Read, path: &[i64]) -> io::Result<()> {
        const DEEPEST: usize = 4;
        let mut field = 0i64;
        while let head @ 1.. = read_byte(reader)? {
            field = match head >> 4 {
                0 => read_signed(reader)?,
                step => field.saturating_add(step.into()),
            };
            match head & 0xf {
                // A boolean has its value in its type.
                1 | 2 => {}
                // Integers of 16, 32 and 64 bits.
                4..=6 => self.note(path, field, read_signed(reader)?),
                // Bytes.
                8 => {
                    let length = read_unsigned(reader)?;
                    io::copy(&mut reader.take(length), &mut io::sink())?;
                }
                12 if path.len() < DEEPEST => {
                    self.read_struct(reader, &[path, &[field]].concat())?
                }
                _ => return Err(unreadable()),
            }
        }
        Ok(())
    }

    fn note(&mut self, path: &[i64], field: i64, number: i64) {
        let size = u64::try_from(number).unwrap_or(u64::MAX);
        match (path, field) {
            ([], 2) => self.unpacked_size = size,
            ([], 3) => self.stored_size = size,
            ([], 4) => self.checksum = Some(number as u32),
            // The two versions of a data page.
            ([5 | 8], 1) => self.content = Content::Values(size),
            ([7], 1) => self.content = Content::Dictionary(size),
            _ => {}
        }
    }
}

fn read_signed(reader: &mut impl Read) -> io::Result<i64> {
    read_unsigned(reader).map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
}

/// Reads a number that has seven of its bits in each byte.
pub fn read_unsigned(reader: &mut impl Read) -> io::Result<u64> {
    let mut number = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = read_byte(reader)?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(unreadable())
}

fn read_byte(reader: &mut impl Read) -> io::Result<u8> {
    let mut byte = [0];
    match reader.read_exact(&mut byte) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(unreadable()),
        read => read.map(|()| byte[0]),
    }
}

fn unreadable() -> io::Error {
    io::Error::other("the header of a page cannot be read")
}
