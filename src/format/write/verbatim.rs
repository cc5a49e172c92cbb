//! Records byte for byte, with the count and separators that their format needs made anew.

use super::{Frame, Layout, names};
use crate::format::Format;
use crate::format::read::{Framing, Gap, Json, RowStyle, Shape};
use crate::format::record::Entry;

pub fn frame(format: &Format) -> Frame {
    let plain = Frame {
        counted: format.counted,
        fields: format!("{:?}", format.layout),
        ..Frame::default()
    };
    match &format.shape {
        Shape::Csv(csv) => {
            let mut header = csv.header.clone();
            if !header.is_empty() {
                end_line(&mut header);
            }
            Frame {
                header,
                fields: format!("{} {}", names::signature(&format.shape), csv.delimiter),
                ..plain
            }
        }
        Shape::Json(Json { framing: Framing::List, .. }) => {
            let fields = format!("listed {}", names::signature(&format.shape));
            Frame { header: b"[\n".to_vec(), separator: b",\n", footer: b"\n]\n", fields, ..plain }
        }
        Shape::Json(_) => Frame { fields: names::signature(&format.shape), ..plain },
        Shape::Grids(grids) => {
            let RowStyle { group, hollow, sections, labelled, .. } = grids.rows;
            let fields = format!("{} {:?}", plain.fields, (group, hollow, sections, labelled));
            let separator: &[u8] =
                if grids.outer > Gap::NONE || grids.spacer { b"\n" } else { b"" };
            let header =
                if format.layout == Layout::Jutge { separator.to_vec() } else { Vec::new() };
            Frame { header, separator, fields, ..plain }
        }
        Shape::Lines(lines) => {
            Frame { fields: format!("{} {}", plain.fields, lines.puzzle), ..plain }
        }
        Shape::Flow(_) => Frame { fields: format!("flowing {}", plain.fields), ..plain },
    }
}

#[inline]
pub fn push(out: &mut Vec<u8>, format: &Format, entry: &Entry<'_>) {
    out.extend_from_slice(entry.bytes());
    if !matches!(format.shape, Shape::Json(Json { framing: Framing::List, .. })) {
        end_line(out);
    }
}

/// The last record of a file may lack its line end.
fn end_line(out: &mut Vec<u8>) {
    if !matches!(out.last(), Some(b'\n' | b'\r')) {
        out.push(b'\n');
    }
}
