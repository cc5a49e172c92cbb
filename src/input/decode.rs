//! Recognising compression and UTF-16 by content, and undoing them.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

/// The byte-order mark of UTF-8.
pub const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// Any source of bytes.
pub type ByteStream = Box<dyn Read + Send>;

/// What stands between stored bytes and UTF-8.
#[derive(Clone, Copy)]
enum Wrapping {
    Gzip,
    Zstd,
    Utf16,
}

impl Wrapping {
    fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(Self::Utf16),
            _ => None,
        }
    }

    fn remove(self, reader: ByteStream) -> io::Result<ByteStream> {
        Ok(match self {
            Self::Gzip => Box::new(Explained(
                "gzip",
                Members(Some(GzDecoder::new(BufReader::with_capacity(1 << 16, reader)))),
            )),
            Self::Zstd => {
                let mut decoder = zstd::Decoder::new(reader)?;
                // The largest that `zstd --long` writes. Memory is taken only as the data needs it.
                decoder.window_log_max(if cfg!(target_pointer_width = "64") { 31 } else { 30 })?;
                Box::new(Explained("zstd", decoder))
            }
            Self::Utf16 => Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(reader)),
        })
    }
}

/// Whether bytes that start like this are text as they stand.
pub fn is_plain(head: &[u8]) -> bool {
    Wrapping::of(head).is_none()
}

/// The text within a stream, and whether it is the stream as it stands.
pub fn text_of(mut reader: ByteStream) -> io::Result<(ByteStream, bool)> {
    /// Enough for UTF-16 that was compressed twice over.
    const LAYERS: usize = 3;
    for layer in 0..LAYERS {
        let mut head = Vec::new();
        reader.by_ref().take(4).read_to_end(&mut head)?;
        let wrapping = Wrapping::of(&head);
        // A terminal that has ended once would wait again if it were read again.
        let rest = reader.take(if head.len() < 4 { 0 } else { u64::MAX });
        reader = Box::new(io::Cursor::new(head).chain(rest));
        match wrapping {
            Some(wrapping) => reader = wrapping.remove(reader)?,
            None => return Ok((reader, layer == 0)),
        }
    }
    Ok((reader, false))
}

/// The members of a gzip file, one after another. Zeros may pad them, as tapes and `dd` leave.
struct Members(Option<GzDecoder<BufReader<ByteStream>>>);

impl Read for Members {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 =
                self.0.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

/// A decompressor whose errors say what they mean.
struct Explained<R>(&'static str, R);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None if error.to_string().contains("too much memory") => io::Error::other(
                "the zstd data needs a window over the limit of 2 GiB; unpack it first",
            ),
            None => io::Error::new(
                error.kind(),
                format!("the {} data is truncated or corrupt ({error})", self.0),
            ),
        })
    }
}
