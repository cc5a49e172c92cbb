//! Techniques that rely on the puzzle having one solution.

pub mod deadly_loop;
pub mod grave;
pub mod loops;
