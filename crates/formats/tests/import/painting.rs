//! The level's own images.

use hangtime_core::DVec2;
use hangtime_formats::import::{Bundle, Map, Painter, View};

/// Paints a layer of 2 px tiles from a sheet of two: one with reds 10 to 40 in reading order, and one of 200.
fn reds(cells: &str, scale: f64, size: [usize; 2]) -> Option<Vec<u8>> {
    let text = format!(
        r#"<map width="4" height="4" tilewidth="2" tileheight="2">
           <tileset firstgid="1" tilewidth="2" tileheight="2" spacing="1"><image source="../a.png"/></tileset>{}</map>"#,
        crate::layer("A", cells)
    );
    let map = Map::read(&Bundle::of(&[("maps/m", text)]), "maps/m", None).unwrap();
    assert_eq!(map.images(), ["a.png"]);
    let sheet = [10, 20, 99, 200, 200, 30, 40, 99, 200, 200].map(|red| [red, 0, 0, 255]);
    let mut painter = Painter::default();
    painter.add_image("a.png", 5, sheet.as_flattened()).unwrap();
    let rgba = painter.paint(&map, View { corner: DVec2::ZERO, scale, size })?;
    Some(rgba.into_iter().step_by(4).collect())
}

#[test]
fn tiles_are_cut_from_the_sheet_and_flipped() {
    assert_eq!(reds("1,2", 1.0, [4, 2]).unwrap(), [10, 20, 200, 200, 30, 40, 200, 200]);
    let quarter_turn = (1_u32 | 0b101 << 29).to_string();
    assert_eq!(reds(&quarter_turn, 1.0, [2, 2]).unwrap(), [30, 10, 40, 20]);
}

#[test]
fn from_afar_a_tile_is_its_average_colour() {
    assert_eq!(reds("1,2", 2.0, [2, 1]).unwrap(), [25, 200]);
    assert_eq!(reds("1,1,2,2/1,1,2,2", 4.0, [2, 1]).unwrap(), [25, 200]);
}

#[test]
fn an_empty_view_is_no_picture() {
    assert_eq!(reds("0,1", 1.0, [2, 2]), None);
}
