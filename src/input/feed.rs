//! A pipe that may stay open, read on a thread of its own so that one can tell when it goes quiet.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::decode::ByteStream;

/// What a pipe holds by default.
const PIECE: usize = 64 << 10;
/// A writer of pieces this large works in bulk, so its next piece is worth a short wait.
const BULK: usize = 4 << 10;
const PATIENCE: Duration = Duration::from_millis(2);

pub struct Feed {
    pieces: Receiver<io::Result<Vec<u8>>>,
    is_bulk: bool,
}

impl Feed {
    /// The thread ends with the input, or with the first piece that no one takes any more.
    pub fn new(mut reader: ByteStream) -> io::Result<Self> {
        let (sender, pieces) = mpsc::sync_channel(32);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; PIECE];
            loop {
                let piece = match reader.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                let has_failed = piece.is_err();
                if sender.send(piece).is_err() || has_failed {
                    return;
                }
            }
        })?;
        Ok(Self { pieces, is_bulk: false })
    }

    /// The next bytes, which are none at the end of the input. Unless it must wait, it gives `None`
    /// once the pipe is quiet.
    pub fn next(&mut self, must_wait: bool) -> io::Result<Option<Vec<u8>>> {
        let patience = if self.is_bulk { PATIENCE } else { Duration::ZERO };
        let piece = match self.pieces.recv_timeout(if must_wait { Duration::MAX } else { patience })
        {
            Ok(piece) => Some(piece?),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Vec::new()),
        };
        self.is_bulk = piece.as_ref().is_some_and(|piece| piece.len() >= BULK);
        Ok(piece)
    }
}
