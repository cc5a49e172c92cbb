//! Which panics are shown.

use std::panic;

/// Hides the panics of a decoder that meets a corrupt file, which the library reports as errors.
pub fn hide_decoder_panics() {
    let show = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !ninefold::is_decoding_untrusted_data() {
            show(info);
        }
    }));
}
