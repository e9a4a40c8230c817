//! Random maps, read by Hangtime and by the `tiled` crate.

use fastrand::Rng;
use hangtime_core::{DVec2, Kind};
use hangtime_formats::import::{Bundle, Map};

use crate::encode::{self, ENCODINGS, read_with_tiled};
use crate::{import, rects};

type Tile = (DVec2, u32, [bool; 3]);

fn random_cells(rng: &mut Rng, count: usize) -> Vec<u32> {
    (0..count).map(|_| if rng.bool() { 0 } else { rng.u32(1..=40) | rng.u32(0..8) << 29 }).collect()
}

fn map_of(infinite: bool, [columns, rows]: [usize; 2], data: &str) -> String {
    let tileset = |first| {
        format!(
            r#"<tileset firstgid="{first}" name="a" tilewidth="8" tileheight="8" tilecount="20" columns="5">
               <image source="a.png" width="40" height="32"/></tileset>"#
        )
    };
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="8" tileheight="8"
           infinite="{}">{}{}<layer id="1" name="Ground" width="{columns}" height="{rows}">{data}</layer></map>"#,
        u8::from(infinite),
        tileset(1),
        tileset(21)
    )
}

fn ours(text: &str) -> Vec<Tile> {
    let mut tiles = Map::read(&Bundle::of(&[("map", text)]), "map", None).unwrap().tiles("Ground");
    tiles.sort_by_key(|(corner, ..)| (corner.y as i64, corner.x as i64));
    tiles
}

fn theirs(text: &str) -> Vec<Tile> {
    let map = read_with_tiled(text);
    let layer = map.get_layer(0).unwrap().as_tile_layer().unwrap();
    let tile = |(x, y): (i32, i32)| {
        let tile = layer.get_tile(x, y)?;
        Some((DVec2::new(x.into(), y.into()) * 8.0, tile.id(), [tile.flip_h, tile.flip_v, tile.flip_d]))
    };
    (-32..32).flat_map(|y| (-32..32).map(move |x| (x, y))).filter_map(tile).collect()
}

fn data(cells: &[u32], columns: usize, encoding: &str) -> String {
    format!("<data {}>\n{}\n</data>", encode::attributes(encoding), encode::cells(cells, columns, encoding))
}

#[test]
fn every_encoding_gives_the_tiles_that_the_tiled_crate_reads() {
    let rng = &mut Rng::with_seed(1);
    for encoding in ENCODINGS.repeat(8) {
        let size = [rng.usize(4..30), rng.usize(4..30)];
        let cells = random_cells(rng, size[0] * size[1]);
        let text = map_of(false, size, &data(&cells, size[0], encoding));
        let expected = theirs(&text);
        assert_eq!(expected.len(), cells.iter().filter(|&&cell| cell != 0).count());
        assert_eq!(ours(&text), expected, "{encoding}");

        // That crate reads neither `<tile>` elements nor JSON.
        assert_eq!(ours(&map_of(false, size, &data(&cells, size[0], "xml"))), expected);
        let packed = encode::cells(&cells, size[0], encoding).replace('/', r"\/");
        let fields = match encoding {
            "csv" => format!(r#""data": [{packed}]"#),
            _ => format!(
                r#""data": "{packed}", "encoding": "base64", "compression": "{}""#,
                encoding.replace("base64", "")
            ),
        };
        let json = format!(
            r#"{{"type": "map", "tilewidth": 8, "tileheight": 8, "tilesets": [{{"firstgid": 1}}, {{"firstgid": 21}}],
                "layers": [{{{fields}, "name": "Ground", "type": "tilelayer", "width": {}, "height": {}}}]}}"#,
            size[0], size[1]
        );
        assert_eq!(ours(&json), expected, "{encoding} in JSON");
    }
}

#[test]
fn an_infinite_map_has_its_chunks_where_the_tiled_crate_has_them() {
    let rng = &mut Rng::with_seed(2);
    for encoding in ENCODINGS {
        let chunks = [(-32, -16), (-16, -16), (0, 0), (16, -32)].map(|(x, y)| {
            let cells = encode::cells(&random_cells(rng, 256), 16, encoding);
            format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{cells}</chunk>"#)
        });
        let text = map_of(
            true,
            [5, 5],
            &format!("<data {}>{}</data>", encode::attributes(encoding), chunks.concat()),
        );
        assert!(theirs(&text).len() > 400);
        assert_eq!(ours(&text), theirs(&text), "{encoding}");
        assert_eq!(import(&text).scene.level.bounds, Some([-256.0, -256.0, 512.0, 384.0].into()));
    }
}

#[test]
fn merged_blocks_cover_each_filled_cell_once_and_no_other() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..30 {
        let text = map_of(false, [12, 9], &data(&random_cells(rng, 108), 12, "csv"));
        let blocks = rects(&import(&text), Kind::Solid);
        let filled: Vec<DVec2> = theirs(&text).iter().map(|tile| tile.0).collect();
        for DVec2 { x, y } in &filled {
            let covers =
                |&&[left, top, w, h]: &&[f64; 4]| (left..left + w).contains(x) && (top..top + h).contains(y);
            assert_eq!(blocks.iter().filter(covers).count(), 1);
        }
        assert_eq!(blocks.iter().map(|rect| rect[2] * rect[3]).sum::<f64>(), filled.len() as f64 * 64.0);
        assert!(blocks.len() < filled.len());
    }
}
