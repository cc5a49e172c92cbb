//! A memory-mapped file whose pages are handed back as the run moves on.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use memmap2::Mmap;

/// Pages go back in strides of this size, a multiple of every page size.
const STRIDE: usize = 4 << 20;

/// A shared, read-only view of a whole file.
#[derive(Clone)]
pub struct Mapping(Arc<Mmap>);

impl Mapping {
    #[allow(unsafe_code)]
    pub fn new(file: &File) -> io::Result<Self> {
        // SAFETY: The map is only read. It is sound while no one changes the file. A run refuses
        // to write to its own input, and the manual names `--no-mmap` for files that others write.
        let map = unsafe { Mmap::map(file)? };
        Ok(Self(Arc::new(map)))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Drops the pages up to the end of a finished piece, since mapped pages count as resident
    /// memory. It reaches back a stride, because the kernel maps the neighbours of a touched page.
    pub fn release_up_to(&self, piece: Range<usize>) {
        let (start, end) = (piece.start / STRIDE, piece.end / STRIDE);
        if start < end {
            self.drop_pages(start.saturating_sub(1) * STRIDE..end * STRIDE);
        }
    }

    #[cfg(unix)]
    #[allow(unsafe_code)]
    fn drop_pages(&self, pages: Range<usize>) {
        // SAFETY: The map is shared and read-only, so a dropped page reads the same when it is
        // touched again. A failure only leaves the pages resident.
        let _ = unsafe {
            self.0.unchecked_advise_range(
                memmap2::UncheckedAdvice::DontNeed,
                pages.start,
                pages.len(),
            )
        };
    }

    /// Windows trims a working set by itself.
    #[cfg(not(unix))]
    fn drop_pages(&self, _: Range<usize>) {}
}
