//! Stopping a run from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::Error;

/// A switch that stops runs. Its clones are the same switch, and once on it stays on.
///
/// A cancelled run ends with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled), and changes no
/// output file.
///
/// ```
/// use ninefold::{Bulk, Cancel, ErrorKind, Grid};
///
/// let cancel = Cancel::new();
/// let bulk = Bulk::new().cancel_with(&cancel);
/// let endless = std::thread::spawn(move || bulk.count(&[Grid::EMPTY], 0));
/// cancel.cancel();
/// assert_eq!(endless.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    own: Arc<AtomicBool>,
    parent: Option<Arc<AtomicBool>>,
}

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every run that was given this switch.
    pub fn cancel(&self) {
        self.own.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] was called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.parent.iter().chain([&self.own]).any(|flag| flag.load(Ordering::Relaxed))
    }

    /// A switch that follows this one, and can also be turned on alone.
    pub(crate) fn child(&self) -> Self {
        Self { own: Arc::default(), parent: Some(Arc::clone(&self.own)) }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }
}
