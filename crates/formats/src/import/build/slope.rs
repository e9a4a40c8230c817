//! Slopes that a tile's properties describe, and not a shape.

use glam::DVec2;

use crate::import::map::Labels;

pub(super) enum Slope {
    /// The heights of its left and right sides above the tile's bottom, in pixels.
    Heights([f64; 2]),
    /// It is called a slope, but does not say which way it runs.
    Unknown,
}

/// The slope, if any, of a tile that is `height` high.
pub(super) fn of(labels: &[&Labels], height: f64) -> Option<Slope> {
    let plain = |name: &str| name.to_ascii_lowercase().replace(['_', '-', ' '], "");
    let value = |names: &[&str]| {
        let mut properties = labels.iter().flat_map(|labels| &labels.properties);
        properties.find(|property| names.contains(&&*plain(&property.name))).map(|property| &*property.value)
    };
    let side = |names| value(names).and_then(|text| text.parse::<f64>().ok());
    let sides = match (side(&["lefttop", "leftheight"]), side(&["righttop", "rightheight"])) {
        // Tiled leaves out a class's member that is at its default.
        (left @ Some(_), right) | (left, right @ Some(_)) => {
            Some([left, right].map(Option::unwrap_or_default))
        }
        _ => value(&["slope"]).and_then(|pair| from_pair(pair, height)),
    };
    let is_called_one = |text: &String| plain(text).contains("slope");
    let is_named = labels
        .iter()
        .any(|labels| [&labels.name, &labels.class].into_iter().chain(&labels.tags).any(is_called_one));
    let has_flag = value(&["slope"]).is_some_and(|text| !matches!(text, "" | "0" | "false"));
    sides.map(Slope::Heights).or((is_named || has_flag).then_some(Slope::Unknown))
}

/// Reads "0_1", "0.5,1" or "8 16". Up to 1 they are shares of the tile, 2 is a half, and more are pixels.
fn from_pair(text: &str, height: f64) -> Option<[f64; 2]> {
    let (left, right) = text.split_once(['_', ',', ' ', '-', ':'])?;
    let sides = [left.trim().parse::<f64>().ok()?, right.trim().parse().ok()?];
    let are_pixels = sides.iter().any(|&side| side > 2.0);
    Some(sides.map(|side| match side {
        _ if are_pixels => side,
        ..=1.0 => side * height,
        _ => height / side,
    }))
}

pub(super) fn outline([left, right]: [f64; 2], size: DVec2) -> [DVec2; 4] {
    [DVec2::new(0.0, size.y - left), DVec2::new(size.x, size.y - right), size, DVec2::new(0.0, size.y)]
}
