//! Where cells and candidates lie in a drawing, and the marks that a step puts on its candidates.

use super::markup::put;
use crate::grid::{Cell, Digit};
use crate::rating::{Link, Step};

/// The side of a cell, in the units of a drawing.
pub const CELL: usize = 30;

/// A chain with more links than this gets no arrows, as they would hide the grid.
pub const MOST_ARROWS: usize = 60;

/// How far a mark reaches from the centre of its candidate.
const RADIUS: f64 = 4.6;

/// The centre of a candidate. Those of a cell stand in three rows of three.
pub const fn centre((cell, digit): (Cell, Digit)) -> [usize; 2] {
    let place = digit.get() as usize - 1;
    [CELL * cell.column() + 6 + 9 * (place % 3), CELL * cell.row() + 6 + 9 * (place / 3)]
}

/// How many arrows the chain of a step would need.
pub fn arrows(step: &Step<'_>) -> usize {
    step.links.iter().filter(|link| link.premise.is_some()).count()
}

/// Draws the marks that lie under the candidates. Each kind has a shape of its own, so that it
/// needs no colour.
pub fn put_marks(out: &mut String, step: &Step<'_>) {
    if arrows(step) <= MOST_ARROWS {
        for &Link { premise, candidate, is_on } in step.links {
            premise
                .into_iter()
                .for_each(|from| put_arrow(out, centre(from), centre(candidate), is_on));
        }
    }
    let is_assumed = |candidate| {
        step.links.iter().any(|link| link.premise.is_none() && link.candidate == candidate)
    };
    for &candidate in step.pattern {
        if is_assumed(candidate) {
            put_square(out, "assumed", centre(candidate));
        } else {
            put_circle(out, "pattern", centre(candidate));
        }
    }
    step.place.iter().for_each(|&placed| put_circle(out, "placed", centre(placed)));
    step.remove.iter().for_each(|&removed| put_slash(out, centre(removed)));
}

pub fn put_circle(out: &mut String, class: &str, [x, y]: [usize; 2]) {
    put!(out, "<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"{RADIUS}\"/>");
}

pub fn put_square(out: &mut String, class: &str, [x, y]: [usize; 2]) {
    put!(out, "<path class=\"{class}\" d=\"M{x} {y}m-4.5 -4.5h9v9h-9z\"/>");
}

/// One stroke leaves the digit readable, which a cross would not.
pub fn put_slash(out: &mut String, [x, y]: [usize; 2]) {
    put!(out, "<path class=\"removed\" d=\"M{x} {y}m-5 4l10 -8\"/>");
}

/// Draws an arrow from the edge of one mark to that of another. It bends, so that it does not run
/// through the candidates of the same digit in between, and has room within one cell.
pub fn put_arrow(out: &mut String, from: [usize; 2], to: [usize; 2], is_on: bool) {
    const BEND: f64 = 16.0;
    let [[x0, y0], [x1, y1]] = [from, to].map(|point| point.map(|value| value as f64));
    let length = (x1 - x0).hypot(y1 - y0).max(1.0);
    let bent = |by: f64| {
        [(x0 + x1) / 2.0 + (y1 - y0) * by / length, (y0 + y1) / 2.0 - (x1 - x0) * by / length]
    };
    // The curve strays half as far as its control point, and must not leave the grid.
    let is_inside = bent(BEND / 2.0).iter().all(|at| (2.0..(9 * CELL - 2) as f64).contains(at));
    let [bend_x, bend_y] = bent(if is_inside { BEND } else { -BEND });
    // The point that lies so far from an end towards the bend, and so far to the side.
    let near = |x: f64, y: f64, along: f64, aside: f64| {
        let distance = (bend_x - x).hypot(bend_y - y).max(1.0);
        let [dx, dy] = [(bend_x - x) / distance, (bend_y - y) / distance];
        format!("{:.1} {:.1}", x + dx * along - dy * aside, y + dy * along + dx * aside)
    };
    let class = if is_on { "on" } else { "off" };
    let [start, end] = [near(x0, y0, RADIUS, 0.0), near(x1, y1, RADIUS + 3.0, 0.0)];
    put!(out, "<path class=\"link {class}\" d=\"M{start}Q{bend_x:.1} {bend_y:.1} {end}\"/>");
    let [tip, left, right] = [(0.0, 0.0), (4.8, 2.4), (4.8, -2.4)]
        .map(|(back, aside)| near(x1, y1, RADIUS + back, aside));
    put!(out, "<path class=\"tip {class}\" d=\"M{tip}L{left} {right}z\"/>");
}
