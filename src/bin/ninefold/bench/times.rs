//! The times of repeated runs.

use std::time::{Duration, Instant};

use crate::ending::Failure;

/// The times of one or more runs over the same puzzles, ascending.
pub struct Times(Vec<Duration>);

impl Times {
    pub fn new(mut times: Vec<Duration>) -> Self {
        times.sort_unstable();
        Self(times)
    }

    /// Calls `run` this many times, and times each call.
    pub fn of(runs: usize, mut run: impl FnMut() -> Result<(), Failure>) -> Result<Self, Failure> {
        let timed = |_| {
            let start = Instant::now();
            run().map(|()| start.elapsed())
        };
        (0..runs).map(timed).collect::<Result<_, _>>().map(Self::new)
    }

    pub fn median(&self) -> Duration {
        (self.0[(self.0.len() - 1) / 2] + self.0[self.0.len() / 2]) / 2
    }

    /// The slowest time less the quickest, as a share of the median.
    pub fn spread(&self) -> f64 {
        ratio(self.0[self.0.len() - 1] - self.0[0], self.median())
    }

    pub fn microseconds_per(&self, puzzles: usize) -> f64 {
        self.median().as_secs_f64() * 1e6 / puzzles as f64
    }

    /// How many times as fast these runs were as the others.
    pub fn speedup_over(&self, other: &Self) -> f64 {
        ratio(other.median(), self.median())
    }
}

/// `dividend / divisor`, finite even if the clock measured no time at all.
pub fn ratio(dividend: Duration, divisor: Duration) -> f64 {
    dividend.div_duration_f64(divisor.max(Duration::from_nanos(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_rest_on_the_median() {
        let times = Times::new([7, 1, 5, 3].map(Duration::from_secs).into());
        assert_eq!(times.median(), Duration::from_secs(4));
        assert_eq!(times.spread(), 1.5);
        assert_eq!(times.microseconds_per(1000), 4000.0);
        assert_eq!(times.speedup_over(&Times::new(vec![Duration::from_secs(10)])), 2.5);
    }
}
