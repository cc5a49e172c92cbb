//! A zstd frame that only gives each byte a Huffman code, as RFC 8878 describes it.
//!
//! Grids have no repeats worth finding. zstd's own encoder cannot be told to skip its search for
//! them, which among blanks takes four fifths of its time and makes the frame no smaller.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
/// The frame is one segment, whose size follows in four bytes.
const ONE_SEGMENT: u8 = 0xa0;
const RAW_BLOCK: usize = 0;
const COMPRESSED_BLOCK: usize = 2;
/// Literals with a code of their own, in four streams, with two sizes of 18 bits.
const CODED_LITERALS: u64 = 0b1110;
/// The last byte of a block that refers to no repeats.
const NO_SEQUENCES: u8 = 0;

const LARGEST_BLOCK: usize = 128 << 10;
/// Eight codes of this many bits fit into a `u64` beside the bits of an unfinished byte.
const LONGEST_CODE: usize = 7;
/// How much of a text is counted to make its code. A shorter text is not worth one.
const SAMPLE: usize = 4 << 10;

/// The frame of `head`, which stays as it is, and then `text`. `None` unless the text has a few
/// kinds of ASCII byte, which all occur in its first part.
pub fn frame(head: &[u8], text: &[u8]) -> Option<Vec<u8>> {
    let code = Code::of(text.get(..SAMPLE)?)?;
    let mut frame = Vec::with_capacity(head.len() + text.len() / 2);
    frame.extend(MAGIC);
    frame.push(ONE_SEGMENT);
    frame.extend(u32::try_from(head.len() + text.len()).ok()?.to_le_bytes());
    for block in head.chunks(LARGEST_BLOCK) {
        push_block_header(&mut frame, RAW_BLOCK, block.len(), false);
        frame.extend_from_slice(block);
    }
    // Blocks of equal size, since a very short one cannot have four streams.
    let count = text.len().div_ceil(LARGEST_BLOCK);
    let mut streams = vec![0; text.len().div_ceil(count) * LONGEST_CODE / 8 + 64];
    for index in 0..count {
        let block = &text[index * text.len() / count..(index + 1) * text.len() / count];
        code.push_block(&mut frame, block, &mut streams, index + 1 == count)?;
    }
    Some(frame)
}

fn push_block_header(frame: &mut Vec<u8>, kind: usize, size: usize, is_last: bool) {
    frame.extend(&(size << 3 | kind << 1 | usize::from(is_last)).to_le_bytes()[..3]);
}

struct Code {
    /// The word of each byte.
    singles: [Word; 256],
    /// The words of any two bytes together, which halves the work. The first byte is the low one of
    /// the index.
    pairs: Box<[Word; 1 << 16]>,
    /// The code as a block states it.
    description: Vec<u8>,
}

/// Some bits above a byte that says how many they are. It is 0 for a byte that has no code.
type Word = u32;

impl Code {
    fn of(sample: &[u8]) -> Option<Self> {
        let lengths = code_lengths(sample.is_ascii().then_some(sample)?);
        let used: Vec<usize> = (0..lengths.len()).filter(|&byte| lengths[byte] > 0).collect();
        let longest =
            lengths.into_iter().max().filter(|&longest| usize::from(longest) <= LONGEST_CODE)?;
        let last = *used.last()?;
        // Codes count up from the longest to the shortest.
        let (mut singles, mut next) = ([0; 256], 0);
        for length in (1..=longest).rev() {
            for &byte in used.iter().filter(|&&byte| lengths[byte] == length) {
                singles[byte] = next << 8 | Word::from(length);
                next += 1;
            }
            next /= 2;
        }
        let mut pairs: Box<[Word; 1 << 16]> = vec![0; 1 << 16].try_into().ok()?;
        for (&first, &second) in
            used.iter().flat_map(|first| used.iter().map(move |second| (first, second)))
        {
            let shifted = (singles[first] >> 8) << lengths[second] << 8;
            pairs[second << 8 | first] = shifted + singles[second] + Word::from(lengths[first]);
        }
        // 127 plus the number of weights, and then a weight of four bits for each byte but the last,
        // whose weight follows from the others. There is room for no byte beyond ASCII.
        let weight = |length: u8| if length == 0 { 0 } else { longest + 1 - length };
        let pair = |pair: &[u8]| weight(pair[0]) << 4 | pair.get(1).copied().map_or(0, weight);
        let description = [127 + last as u8].into_iter().chain(lengths[..last].chunks(2).map(pair));
        Some(Self { singles, pairs, description: description.collect() })
    }

    /// Writes a block that is all literals. `streams` is memory to work in.
    fn push_block(
        &self,
        frame: &mut Vec<u8>,
        block: &[u8],
        streams: &mut [u8],
        is_last: bool,
    ) -> Option<()> {
        let (mut sizes, mut end) = ([0; 4], 0);
        for (size, quarter) in sizes.iter_mut().zip(block.chunks(block.len().div_ceil(4))) {
            *size = self.write_stream(quarter, &mut streams[end..])?;
            end += *size;
        }
        let jumps = [sizes[0], sizes[1], sizes[2]].map(|size| (size as u16).to_le_bytes());
        let literals = [&self.description[..], jumps.as_flattened(), &streams[..end]];
        let coded_size: usize = literals.iter().map(|part| part.len()).sum();
        let header = CODED_LITERALS | (block.len() as u64) << 4 | (coded_size as u64) << 22;
        let header = &header.to_le_bytes()[..5];
        let size = Some(header.len() + coded_size + 1).filter(|&size| size < block.len())?;
        push_block_header(frame, COMPRESSED_BLOCK, size, is_last);
        frame.extend_from_slice(header);
        literals.iter().for_each(|part| frame.extend_from_slice(part));
        frame.push(NO_SEQUENCES);
        Some(())
    }

    /// Writes the codes of a text from its last byte to its first, since a stream is read
    /// backwards, and then a bit that marks the end. Returns the size.
    fn write_stream(&self, text: &[u8], out: &mut [u8]) -> Option<usize> {
        let mut stream = BitWriter { out, written: 0, bits: 0, count: 0, has_gap: false };
        let (first, eights) = text.as_rchunks::<8>();
        for eight in eights.iter().rev() {
            let pairs = eight.as_chunks().0.iter();
            stream.push(pairs.map(|&pair| self.pairs[usize::from(u16::from_le_bytes(pair))]));
        }
        stream.push(first.iter().map(|&byte| self.singles[usize::from(byte)]));
        stream.push([1 << 8 | 1].into_iter());
        (!stream.has_gap).then_some(stream.written + usize::from(stream.count > 0))
    }
}

struct BitWriter<'a> {
    out: &'a mut [u8],
    /// How many bytes are complete, and the bits that follow those.
    written: usize,
    bits: u64,
    count: u32,
    /// Whether a byte had no code.
    has_gap: bool,
}

impl BitWriter<'_> {
    /// Writes the words of up to eight bytes, the last one first.
    #[inline(always)]
    fn push(&mut self, words: impl DoubleEndedIterator<Item = Word>) {
        for word in words.rev() {
            self.bits |= u64::from(word >> 8) << self.count;
            self.count += word & 0xff;
            self.has_gap |= word == 0;
        }
        self.out[self.written..self.written + 8].copy_from_slice(&self.bits.to_le_bytes());
        self.written += self.count as usize / 8;
        self.bits >>= self.count / 8 * 8;
        self.count %= 8;
    }
}

/// The length of each byte's code, by Huffman's rule. All are 0 unless the text has two kinds of byte.
fn code_lengths(text: &[u8]) -> [u8; 256] {
    let mut counts = [0; 256];
    text.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    // No byte counts as very rare, which keeps the codes of any grid's cells within `LONGEST_CODE`.
    let least = text.len() / 40;
    let used = (0..counts.len()).filter(|&byte| counts[byte] > 0);
    let mut trees: BinaryHeap<_> =
        used.map(|byte| Reverse((least.max(counts[byte]), vec![byte]))).collect();
    let mut lengths = [0; 256];
    while let (Some(Reverse(first)), Some(Reverse(second))) = (trees.pop(), trees.pop()) {
        let bytes = [first.1, second.1].concat();
        bytes.iter().for_each(|&byte| lengths[byte] += 1);
        trees.push(Reverse((first.0 + second.0, bytes)));
    }
    lengths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zstd_reads_every_frame() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in
            [SAMPLE, SAMPLE + 1, SAMPLE + 2, SAMPLE + 3, 9_999, LARGEST_BLOCK, LARGEST_BLOCK + 1]
        {
            for kinds in [2, 3, 12, 19, 28] {
                // Each byte is rarer than the one before, or all are equally common.
                let (lowest, is_skewed) = (random.u8(..=128 - kinds), random.bool());
                let mut byte = |at: usize| match u8::try_from(at) {
                    Ok(kind) if kind < kinds => lowest + kind,
                    _ if is_skewed => lowest + random.u64(..).trailing_zeros() as u8 % kinds,
                    _ => lowest + random.u8(..kinds),
                };
                let text: Vec<u8> = (0..length).map(&mut byte).collect();
                let head = &[0xff; 3][..length % 4];
                let frame = frame(head, &text).unwrap();
                assert!(frame.len() < length * 7 / 8);
                assert!(zstd::decode_all(&frame[..]).unwrap() == [head, &text].concat());
            }
        }
    }

    #[test]
    fn a_text_without_a_code_is_refused() {
        let digits = b"12".repeat(SAMPLE);
        assert!(frame(b"", &digits).is_some());
        for text in [
            [&digits[..], b"3"].concat(),
            [b"\xff", &digits[..]].concat(),
            vec![b'1'; SAMPLE],
            b"12".into(),
        ] {
            assert!(frame(b"", &text).is_none());
        }
    }
}
