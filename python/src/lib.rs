//! The native module of the Python package: a thin layer over [`ninefold::Bulk`] and
//! [`ninefold::Run::records`].
//!
//! The comment of a `#[pyfunction]` is its docstring. Its types are in
//! `package/ninefold/_native.pyi`.

#![allow(clippy::too_many_arguments, reason = "each keyword of a Python function is an argument")]

// The functions.
mod choose;
mod generate;
mod rating;
mod read;
mod score;
mod search;
mod symmetry;

// What they share.
mod array;
mod content;
mod errors;
mod form;
mod given;
mod interrupt;
mod keywords;
mod lists;
mod output;
mod predictions;
mod spelling;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        choose::{dedup, select, split},
        generate::generate,
        rating::{explain, rate},
        read::read,
        score::score,
        search::{check, count, minimize, solve},
        symmetry::{augment, canonical},
    };

    /// A corrupt file raises an exception, so the panic of its decoder is not shown as well. The
    /// hook belongs to this module alone, which has its own copy of Rust's standard library.
    #[pymodule_init]
    fn hide_decoder_panics(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        let show = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            if !ninefold::is_decoding_untrusted_data() {
                show(info);
            }
        }));
        Ok(())
    }

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python has this name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
