//! Blocks are where Tiled draws what they come from.

use hangtime_core::{DVec2, Kind, Preset};
use hangtime_formats::import::scale_to_tiles;
use hangtime_formats::{PlacedGoal, Source};

use crate::*;

/// A tile with a triangle in its bottom left corner, 6 wide and 4 high.
const WEDGE: &str = r#"<tile id="0"><objectgroup><object x="0" y="10"><polygon points="0,0 6,0 0,-4"/></object></objectgroup></tile>"#;

#[test]
fn runs_of_tiles_merge_but_stacked_one_ways_stay_floors() {
    let import = import(&tmx(&(layer("Ground", "1,2,0/3,1,0") + &layer("One-way", "0,0,1,1/0,0,1,1"))));
    assert_eq!(rects(&import, Kind::Solid), [[0.0, 0.0, 20.0, 20.0]]);
    assert_eq!(rects(&import, Kind::OneWay), [[20.0, 0.0, 20.0, 10.0], [20.0, 10.0, 20.0, 10.0]]);
}

#[test]
fn offsets_of_groups_and_layers_add_up() {
    let inner = layer("Ground", "1").replace("<layer", r#"<layer offsetx="0.5" offsety="-3""#);
    let map = tmx(&format!(r#"<group offsetx="100"><group offsety="7">{inner}</group></group>"#));
    assert_eq!(rects(&import(&map), Kind::Solid), [[100.5, 4.0, 10.0, 10.0]]);
}

#[test]
fn a_collision_shape_flips_with_its_tile_and_the_diagonal_comes_first() {
    let flipped =
        |bits: u32| polygons(&import(&tmx(&(tileset(WEDGE) + &layer("A", &(1 | bits << 29).to_string())))));
    assert_eq!(flipped(0b000), [[[0.0, 6.0], [0.0, 10.0], [6.0, 10.0]]]);
    assert_eq!(flipped(0b100), [[[4.0, 10.0], [10.0, 6.0], [10.0, 10.0]]]);
    assert_eq!(flipped(0b010), [[[0.0, 0.0], [0.0, 4.0], [6.0, 0.0]]]);
    assert_eq!(flipped(0b001), [[[6.0, 0.0], [10.0, 0.0], [10.0, 6.0]]]);
    // A quarter turn clockwise.
    assert_eq!(flipped(0b101), [[[0.0, 0.0], [0.0, 6.0], [4.0, 0.0]]]);
}

#[test]
fn whole_tiles_overrule_collision_shapes() {
    let map = tmx(&(tileset(WEDGE) + &layer("A", "1,1")));
    let import = try_import(&[("map", &map)], &Source { whole_tiles: true, ..Source::default() }).unwrap();
    assert_eq!((rects(&import, Kind::Solid), polygons(&import).len()), (vec![[0.0, 0.0, 20.0, 10.0]], 0));
}

#[test]
fn each_shape_of_a_tile_may_have_its_own_role() {
    let tile = r#"<tile id="0"><objectgroup><object y="5" width="10" height="5"/>
        <object type="spikes" x="2" width="6" height="5"/></objectgroup></tile>"#;
    let import = import(&tmx(&(tileset(tile) + &layer("A", "1,1"))));
    assert_eq!(rects(&import, Kind::Solid), [[0.0, 5.0, 20.0, 5.0]]);
    assert_eq!(rects(&import, Kind::Hazard), [[2.0, 0.0, 6.0, 5.0], [12.0, 0.0, 6.0, 5.0]]);
}

#[test]
fn a_large_tile_keeps_to_the_bottom_left_of_its_cell() {
    let set = r#"<tileset firstgid="1" tilewidth="20" tileheight="30"><tileoffset x="1" y="2"/></tileset>"#;
    let solid =
        |set: &str| rects(&import(&tmx(&(set.to_owned() + &layer("Ground", "0/0/0/1")))), Kind::Solid);
    assert_eq!(solid(set), [[1.0, 12.0, 20.0, 30.0]]);
    let fitted = r#"<tileset firstgid="1" tilewidth="20" tileheight="40" tilerendersize="grid"/>"#;
    assert_eq!(solid(fitted), [[0.0, 30.0, 10.0, 10.0]]);
}

#[test]
fn slopes_are_read_from_heights_or_from_a_pair() {
    let heights = r#"<properties><property name="LeftTop" value="2"/><property name="RightTop" value="10"/></properties>"#;
    let slope = |labels: &str| {
        import(&tmx(&(tileset(&format!(r#"<tile id="0">{labels}</tile>"#)) + &layer("Ground", "1"))))
    };
    assert_eq!(polygons(&slope(heights)), [[[0.0, 8.0], [0.0, 10.0], [10.0, 0.0], [10.0, 10.0]]]);
    assert_eq!(polygons(&slope(&property("slope", "1_0"))), [[[0.0, 0.0], [0.0, 10.0], [10.0, 10.0]]]);
    assert_eq!(polygons(&slope(&property("slope", "0_2"))), [[[0.0, 10.0], [10.0, 5.0], [10.0, 10.0]]]);
    assert!(slope(&property("slope", "true")).report.notes.iter().any(|note| note.contains("left square")));
}

#[test]
fn objects_turn_about_their_position_and_a_tile_object_stands_on_it() {
    let solid = |set: &str, object: &str| {
        rects(&import(&tmx(&(set.to_owned() + &objects("Collision", object)))), Kind::Solid)
    };
    assert_eq!(
        solid("", r#"<object x="50" y="20" width="30" height="5" rotation="90"/>"#),
        [[45.0, 20.0, 5.0, 30.0]]
    );
    let tile = r#"<object gid="1" x="50" y="40" width="30" height="20"/>"#;
    assert_eq!(solid(&tileset(""), tile), [[50.0, 20.0, 30.0, 20.0]]);
    assert_eq!(solid(&tileset(""), &tile.replace("/>", r#" rotation="90"/>"#)), [[50.0, 40.0, 20.0, 30.0]]);
    let centred = tileset("").replace("name=", r#"objectalignment="center" name="#);
    assert_eq!(solid(&centred, tile), [[35.0, 30.0, 30.0, 20.0]]);
    // Stretched three times by two, and mirrored.
    assert_eq!(
        solid(&tileset(WEDGE), &tile.replace("gid=\"1", "gid=\"2147483649")),
        [[62.0, 32.0, 18.0, 8.0]]
    );
    assert_eq!(
        solid("", r#"<object x="10" y="10" width="40" height="20"><ellipse/></object>"#),
        [[10.0, 10.0, 40.0, 20.0]]
    );
}

#[test]
fn a_polyline_is_a_thin_floor_whose_top_is_the_line() {
    let line = r#"<object x="10" y="50"><polyline points="0,0 20,0 30,-10 30,-40"/></object>"#;
    let import = import(&tmx(&objects("Collision", line)));
    assert_eq!(
        rects(&import, Kind::Solid),
        [[10.0, 50.0, 20.0, 1.0], [30.0, 40.0, 10.0, 11.0], [39.5, 10.0, 1.0, 30.0]]
    );
}

#[test]
fn a_shape_that_cannot_be_built_is_listed_and_the_rest_is_kept() {
    let shapes = r#"<object><polygon points="0,0 20,20 20,0 0,20"/></object><object x="5"/><object width="9" height="9"/>"#;
    let import = import(&tmx(&objects("Collision", shapes)));
    assert_eq!(rects(&import, Kind::Solid), [[0.0, 0.0, 9.0, 9.0]]);
    let ignored = source(&import).ignored.join("\n");
    assert!(ignored.contains("crosses itself") && ignored.contains("a point has no size"), "{ignored}");
}

#[test]
fn a_template_gives_what_its_instance_leaves_out_with_tiles_of_its_own_numbering() {
    let instances = r#"<object template="..\틀\pad é.tj" x="10" y="30"/>
        <object template="../틀/pad é.tj" type="wall" x="40" y="30" width="5"/>"#;
    let template = r#"{"type": "template", "tileset": {"firstgid": 7, "source": "../sets/a.tsx"},
        "object": {"gid": 8, "width": 20, "height": 10}}"#;
    let set = r#"<tileset tilewidth="10" tileheight="10"><tile id="1" class="Lava"/></tileset>"#;
    let map = tmx(&objects("Things", instances));
    let files = [("game/maps/a.tmx", &*map), ("game/틀/pad é.tj", template), ("game/sets/a.tsx", set)];
    let import = try_import(&files, &Source::default()).unwrap();
    assert_eq!(rects(&import, Kind::Hazard), [[10.0, 20.0, 20.0, 10.0]]);
    assert_eq!(rects(&import, Kind::Solid), [[40.0, 20.0, 5.0, 10.0]]);
}

#[test]
fn json_from_before_tiled_1_2_is_read() {
    let map = r#"{"width": 2, "height": 1, "tilewidth": 10, "tileheight": 10,
        "tilesets": [{"firstgid": 1, "tileproperties": {"0": {"collides": true}}, "tiles": {"1": {"type": "spike"}}}],
        "layers": [{"type": "tilelayer", "name": "A", "width": 2, "height": 1, "data": [1.0, 2.0]},
          {"type": "objectgroup", "name": "B", "properties": {"ladder": true},
           "objects": [{"x": 1, "y": 2, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 4}]}]}]}"#;
    let import = import(map);
    assert_eq!(roles(&import), ["A/collides=solid", "A/spike=hazard", "B=ladder"]);
    assert_eq!(polygons(&import), [[[1.0, 2.0], [1.0, 6.0], [5.0, 2.0]]]);
}

#[test]
fn the_player_stands_at_the_bottom_of_the_spawn_or_else_on_the_first_floor() {
    let room = layer("Walls", "1,1,1,1/1,0,0,1/1,0,0,1/1,1,1,1");
    assert_eq!(import(&tmx(&room)).scene.level.spawn, DVec2::new(15.0, 30.0));
    let marked = room + &objects("A", r#"<object name="Player" x="20" y="10" width="8" height="12"/>"#);
    assert_eq!(import(&tmx(&marked)).scene.level.spawn, DVec2::new(24.0, 22.0));
}

#[test]
fn a_placed_spawn_and_goal_replace_the_file_s() {
    let map = tmx(&objects("A", r#"<object name="Player"/><object name="Exit" x="15" y="15"/>"#));
    assert_eq!(rects(&import(&map), Kind::Goal), [[10.0, 10.0, 10.0, 10.0]]);
    let spawn = Some(DVec2::new(3.0, 200.0));
    let choices = Source { spawn, goal: Some(PlacedGoal::RightEdge), ..Source::default() };
    let import = try_import(&[("map", &map)], &choices).unwrap();
    assert_eq!(rects(&import, Kind::Goal), [[70.0, -80.0, 10.0, 160.0]]);
    assert_eq!(Some(import.scene.level.spawn), spawn);
}

#[test]
fn the_right_edge_of_a_walled_level_is_in_front_of_the_wall() {
    let rows = ["1,1,1,1,1,1,1,1", "1,0,0,0,0,0,1,1", "1,1,1,1,1,1,1,1"].join("/");
    let choices = Source { goal: Some(PlacedGoal::RightEdge), ..Source::default() };
    let import = try_import(&[("map", &tmx(&layer("Walls", &rows)))], &choices).unwrap();
    assert_eq!(rects(&import, Kind::Goal), [[50.0, -80.0, 10.0, 160.0]]);
}

#[test]
fn scaling_fits_the_body_to_the_tiles_and_twice_changes_nothing() {
    let preset = Preset::Default;
    let small = scale_to_tiles(preset.tuning(), preset, 8.0);
    assert_eq!(
        (small.body_height, small.gravity),
        (preset.tuning().body_height / 4.0, preset.tuning().gravity / 4.0)
    );
    assert_eq!(scale_to_tiles(small, preset, 8.0), small);
    assert_eq!(scale_to_tiles(small, preset, 128.0), preset.tuning().scaled(4.0));
    assert_eq!(scale_to_tiles(Preset::Celeste.tuning(), Preset::Celeste, 8.0), Preset::Celeste.tuning());
}

#[test]
fn a_collision_shape_starts_from_its_template() {
    let tile = r#"<tile id="0"><objectgroup><object template="ledge.tx" y="2"/></objectgroup></tile>"#;
    let set = format!(r#"<tileset tilewidth="10" tileheight="10">{tile}</tileset>"#);
    let map = tmx(&(r#"<tileset firstgid="1" source="art/a.tsx"/>"#.to_owned() + &layer("Ground", "0,1")));
    let template = r#"<template><object type="one_way" width="10" height="4"/></template>"#;
    let files = [("m.tmx", &*map), ("art/a.tsx", &set), ("art/ledge.tx", template)];
    let import = try_import(&files, &hangtime_formats::Source::default()).unwrap();
    assert_eq!(rects(&import, Kind::OneWay), [[10.0, 2.0, 10.0, 4.0]]);
}
