//! Checking the headers of pages, whose claims the decoder would allocate as they stand.
//!
//! The `parquet` crate does not show these headers. Each is a struct in Thrift's compact protocol.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

/// What a page says of itself.
#[derive(Default)]
struct Claims {
    unpacked_size: u64,
    stored_size: u64,
    dictionary_entries: u64,
}

/// Fails unless pages fill this part of the file, and none claims more than it could hold with a
/// codec that packs at most `ratio` bytes into one.
pub fn check_pages(file: &File, place: Range<u64>, ratio: u64) -> io::Result<()> {
    let mut reader = BufReader::with_capacity(512, file);
    let mut start = place.start;
    while start < place.end {
        reader.seek(SeekFrom::Start(start))?;
        let mut rest = (&mut reader).take(place.end - start);
        let mut page = Claims::default();
        read_struct(&mut rest, &[], &mut page)?;
        if page.stored_size > rest.limit()
            || page.unpacked_size > page.stored_size.saturating_mul(ratio)
            || page.dictionary_entries > page.unpacked_size
        {
            return Err(io::Error::other("a page claims more than it can hold"));
        }
        start = place.end - rest.limit() + page.stored_size;
    }
    Ok(())
}

/// Reads the struct to which a path of field numbers leads, and notes the claims in it.
fn read_struct(reader: &mut impl Read, path: &[u64], page: &mut Claims) -> io::Result<()> {
    const DEEPEST: usize = 4;
    let mut field = 0u64;
    while let head @ 1.. = read_byte(reader)? {
        field = match head >> 4 {
            0 => read_signed(reader)?,
            step => field.saturating_add(step.into()),
        };
        match head & 0xf {
            // A boolean has its value in its type.
            1 | 2 => {}
            // Integers of 16, 32 and 64 bits.
            4..=6 => match (path, field, read_signed(reader)?) {
                ([], 2, size) => page.unpacked_size = size,
                ([], 3, size) => page.stored_size = size,
                ([7], 1, count) => page.dictionary_entries = count,
                _ => {}
            },
            // Bytes.
            8 => {
                let length = read_unsigned(reader)?;
                io::copy(&mut reader.take(length), &mut io::sink())?;
            }
            12 if path.len() < DEEPEST => read_struct(reader, &[path, &[field]].concat(), page)?,
            _ => return Err(unreadable()),
        }
    }
    Ok(())
}

/// A negative number reads as the largest, which no check lets through.
fn read_signed(reader: &mut impl Read) -> io::Result<u64> {
    read_unsigned(reader).map(|zigzag| if zigzag & 1 == 0 { zigzag >> 1 } else { u64::MAX })
}

fn read_unsigned(reader: &mut impl Read) -> io::Result<u64> {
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
