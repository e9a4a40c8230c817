//! A picture in memory, with its colours multiplied by their alpha so that they can be averaged.

use glam::DVec2;
use hangtime_core::Rect;

type Colour = [u8; 4];

pub(super) struct Pixels {
    width: usize,
    height: usize,
    colours: Vec<Colour>,
}

fn scaled(colour: Colour, share: u8) -> Colour {
    colour.map(|channel| ((u16::from(channel) * u16::from(share) + 127) / 255) as u8)
}

impl Pixels {
    pub fn blank([width, height]: [usize; 2]) -> Self {
        Self { width, height, colours: vec![[0; 4]; width * height] }
    }

    pub fn from_rgba(width: usize, rgba: &[u8]) -> Self {
        let colours: Vec<Colour> =
            rgba.as_chunks().0.iter().map(|&[r, g, b, a]| scaled([r, g, b, 255], a)).collect();
        Self { width, height: colours.len().checked_div(width).unwrap_or(0), colours }
    }

    /// `None` if it is all transparent.
    pub fn into_rgba(mut self) -> Option<Vec<u8>> {
        for [rgb @ .., alpha] in self.colours.iter_mut().filter(|colour| !matches!(colour[3], 0 | 255)) {
            *rgb = rgb.map(|channel| (u16::from(channel) * 255 / u16::from(*alpha)).min(255) as u8);
        }
        self.colours.iter().any(|colour| colour[3] > 0).then(|| self.colours.into_flattened())
    }

    pub fn count(&self) -> usize {
        self.colours.len()
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.width as f64, self.height as f64)
    }

    #[inline]
    pub fn at(&self, point: DVec2) -> Option<Colour> {
        // A point on the edge may have been rounded to just outside it.
        let is_inside = point.cmpgt(DVec2::splat(-1e-6)).all() && point.cmplt(self.size() + 1e-6).all();
        let (x, y) = ((point.x as usize).min(self.width - 1), (point.y as usize).min(self.height - 1));
        is_inside.then(|| self.colours[y * self.width + x])
    }

    #[inline]
    pub fn blend(&mut self, [x, y]: [usize; 2], colour: Colour, opacity: u8) {
        let over = if opacity == 255 { colour } else { scaled(colour, opacity) };
        let under = &mut self.colours[y * self.width + x];
        let shown = if over[3] == 255 { [0; 4] } else { scaled(*under, 255 - over[3]) };
        *under = std::array::from_fn(|channel| over[channel].saturating_add(shown[channel]));
    }

    /// A copy of `area`, in which `clear` is transparent. `None` unless its corner is in the picture and it is no larger.
    pub fn cut(&self, area: Rect, clear: Option<[u8; 3]>) -> Option<Self> {
        if area.size.cmpgt(self.size()).any()
            || area.size.min_element() < 1.0
            || area.min.cmpge(self.size()).any()
        {
            return None;
        }
        let mut part = Self::blank([area.size.x as usize, area.size.y as usize]);
        for (index, colour) in part.colours.iter_mut().enumerate() {
            let centre = DVec2::new((index % part.width) as f64, (index / part.width) as f64) + 0.5;
            let shown = self.at(area.min + centre).filter(|&[rgb @ .., _]| Some(rgb) != clear);
            *colour = shown.unwrap_or_default();
        }
        Some(part)
    }

    /// Half as wide and high, each pixel the average of four.
    pub fn halved(&self) -> Self {
        let mut half = Self::blank([self.width.div_ceil(2), self.height.div_ceil(2)]);
        for (index, colour) in half.colours.iter_mut().enumerate() {
            let (x, y) = (index % half.width * 2, index / half.width * 2);
            let four = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
                .map(|(x, y)| self.colours[y.min(self.height - 1) * self.width + x.min(self.width - 1)]);
            *colour = std::array::from_fn(|channel| {
                (four.iter().map(|c| u16::from(c[channel])).sum::<u16>() / 4) as u8
            });
        }
        half
    }
}
