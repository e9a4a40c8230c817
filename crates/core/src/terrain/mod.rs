pub(crate) mod polygon;

/// An overlap thinner than this is touching, in pixels.
pub(crate) const SKIN: f64 = 1e-7;
