//! When launchers fire. It is a function of the tick, so they have no state.

use std::ops::Range;

use crate::scene::Launcher;

/// Neighbouring launchers that fire together. Times are in ticks.
struct Volley {
    launchers: Range<usize>,
    delay: f64,
    interval: f64,
}

pub(crate) struct Schedule(Vec<Volley>);

impl Schedule {
    pub fn new(launchers: &[Launcher], tick_rate: f64) -> Self {
        let mut start = 0;
        let volleys = launchers.chunk_by(|a, b| (a.every, a.delay) == (b.every, b.delay)).map(|same| {
            start += same.len();
            Volley {
                launchers: start - same.len()..start,
                delay: same[0].delay.unwrap_or(0.0) * tick_rate,
                interval: same[0].every.map_or(f64::MAX, |every| every * tick_rate),
            }
        });
        Self(volleys.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The index of the launcher of each missile that starts on the tick after `tick`.
    pub fn due(&self, tick: u64) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(move |volley| {
            let fired_by = |tick: f64| {
                let since = tick - volley.delay + 1e-6;
                if since < 0.0 { 0 } else { (since / volley.interval) as u64 + 1 }
            };
            (fired_by(tick as f64 - 1.0)..fired_by(tick as f64)).flat_map(|_| volley.launchers.clone())
        })
    }
}
