//! The native module of the Python package: a thin layer over [`ninefold::Bulk`] and
//! [`ninefold::Run::records`].
//!
//! The comment of a `#[pyfunction]` is its docstring. Its types are in
//! `package/ninefold/_native.pyi`.

#![allow(clippy::too_many_arguments, reason = "each keyword of a Python function is an argument")]

// The functions.
mod generate;
mod read;
mod score;
mod search;
mod symmetry;

// What they share.
mod array;
mod errors;
mod form;
mod given;
mod interrupt;
mod keywords;
mod output;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        generate::generate,
        read::read,
        score::score,
        search::{check, count, minimize, rate, solve},
        symmetry::{augment, canonical},
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python has this name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
