//! LDtk projects.

use hangtime_core::{DVec2, Kind};
use hangtime_formats::Source;
use hangtime_formats::import::{Error, Import, Result};
use serde_json::{Value, json};

use crate::{rects, roles, source, try_import};

fn level(name: &str, uid: u32, cells: [u32; 6]) -> Value {
    let grid = |kind: &str, name: &str| json!({"__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 8, "layerDefUid": 1});
    let (mut entities, mut tiles, mut values) =
        (grid("Entities", "Things"), grid("Tiles", "Props"), grid("IntGrid", "Grid"));
    entities["__pxTotalOffsetX"] = json!(100);
    entities["entityInstances"] = json!([
        {"__identifier": "Player", "__pivot": [0.5, 0.5], "px": [10, 10], "width": 4, "height": 6, "__tile": null},
        {"__identifier": "Zone", "__pivot": [1, 1], "px": [20, 16], "width": 5, "height": 9,
         "fieldInstances": [{"__identifier": "does", "__type": "LocalEnum.Act", "__value": "Finish"}]},
    ]);
    tiles["__tilesetDefUid"] = json!(9);
    tiles["gridTiles"] =
        json!([{"px": [0, 0], "t": 3, "f": 1}, {"px": [8, 0], "t": 3, "f": 0}, {"px": [8, 0], "t": 0}]);
    values["intGridCsv"] = json!(cells);
    json!({"identifier": name, "uid": uid, "pxWid": 24, "pxHei": 16, "layerInstances": [entities, tiles, values]})
}

pub fn project() -> Value {
    json!({
        "jsonVersion": "1.5.3",
        "defs": {
            "layers": [{"uid": 1, "intGridValues": [{"value": 2, "identifier": "ladder"}, {"value": 1, "identifier": null}]}],
            "tilesets": [{"uid": 9, "relPath": "a.png", "pxWid": 16, "tileGridSize": 8,
                          "enumTags": [{"enumValueId": "Spikes", "tileIds": [3]}]}],
        },
        "levels": [level("One", 1, [0, 0, 2, 1, 1, 2]), level("Two", 2, [1; 6])],
    })
}

fn read(files: &[(&str, &Value)], level: Option<&str>) -> Result<Import> {
    let texts: Vec<String> = files.iter().map(|(_, value)| value.to_string()).collect();
    let files: Vec<(&str, &str)> =
        files.iter().zip(&texts).map(|((path, _), text)| (*path, &**text)).collect();
    try_import(&files, &Source { level: level.map(str::to_owned), ..Source::default() })
}

#[test]
fn values_tags_and_entities_become_blocks_at_their_pivots() {
    let import = read(&[("a.ldtk", &project())], None).unwrap();
    assert_eq!(roles(&import)[..2], ["Grid/1=solid?", "Grid/ladder=ladder"]);
    assert_eq!(rects(&import, Kind::Solid), [[0.0, 8.0, 16.0, 8.0]]);
    assert_eq!(rects(&import, Kind::Ladder), [[16.0, 0.0, 8.0, 16.0]]);
    assert_eq!(rects(&import, Kind::Hazard), [[0.0, 0.0, 16.0, 8.0]]);
    assert_eq!(rects(&import, Kind::Goal), [[115.0, 7.0, 5.0, 9.0]]);
    assert_eq!(import.scene.level.spawn, DVec2::new(110.0, 13.0));
    assert_eq!(import.report.ignored, ["The project's other levels: Two"]);
}

#[test]
fn a_level_is_picked_by_its_name_and_its_world_s() {
    let mut project = project();
    let levels = std::mem::replace(&mut project["levels"], json!([]));
    project["worlds"] = json!([{"identifier": "Day", "levels": levels}, {"identifier": "Night", "levels": [level("One", 3, [1, 0, 0, 0, 0, 0])]}]);
    let solid = |name| read(&[("a.ldtk", &project)], Some(name)).map(|import| rects(&import, Kind::Solid));
    assert_eq!(solid("two").unwrap(), [[0.0, 0.0, 24.0, 16.0]]);
    assert_eq!(solid("Night/One").unwrap(), [[0.0, 0.0, 8.0, 8.0]]);
    let refusal = solid("One").unwrap_err().to_string();
    assert_eq!(refusal, "a.ldtk: several levels are called \"One\"; pick one of Day/One, Day/Two, Night/One");
}

#[test]
fn an_external_level_is_read_from_the_project_or_from_its_own_file() {
    let mut project = project();
    let two = project["levels"][1].clone();
    project["levels"][1]["layerInstances"] = Value::Null;
    project["levels"][1]["externalRelPath"] = json!("a/Two.ldtkl");
    let missing = read(&[("a.ldtk", &project)], Some("Two")).unwrap_err();
    assert_eq!(missing, Error::Missing(vec!["a/Two.ldtkl".into()]));
    let through_project = read(&[("a.ldtk", &project), ("a/Two.ldtkl", &two)], Some("Two")).unwrap();
    assert_eq!(rects(&through_project, Kind::Solid), [[0.0, 0.0, 24.0, 16.0]]);
    assert_eq!(
        read(&[("a/Two.ldtkl", &two), ("a.ldtk", &project)], None).unwrap().scene,
        through_project.scene
    );
}

#[test]
fn the_sparse_grid_of_early_versions_is_read() {
    let mut project = project();
    let grid = &mut project["levels"][0]["layerInstances"][2];
    (grid["intGridCsv"], grid["intGrid"]) = (json!([]), json!([{"coordId": 4, "v": 0}]));
    assert_eq!(rects(&read(&[("a.ldtk", &project)], None).unwrap(), Kind::Solid), [[8.0, 8.0, 8.0, 8.0]]);
}

#[test]
fn an_entity_of_an_early_version_has_the_pivot_size_and_tags_of_its_definition() {
    let mut project = project();
    project["defs"]["entities"] = json!([
        {"identifier": "Player", "width": 4, "height": 6, "pivotX": 0.5, "pivotY": 1},
        {"identifier": "Zone", "width": 5, "height": 3, "pivotX": 1, "pivotY": 0, "tags": ["hazard"]},
    ]);
    project["levels"][0]["layerInstances"][0] = json!({
        "__identifier": "Things", "__type": "Entities", "__gridSize": 8, "pxOffsetX": 100,
        "entityInstances": [{"__identifier": "Player", "px": [4, 8]}, {"__identifier": "Zone", "px": [50, 2]}],
    });
    let import = read(&[("a.ldtk", &project)], None).unwrap();
    assert_eq!(import.scene.level.spawn, DVec2::new(104.0, 8.0));
    assert!(rects(&import, Kind::Hazard).contains(&[145.0, 2.0, 5.0, 3.0]));
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    fn with_points(value: &mut Value) {
        match value {
            Value::Number(number) => *value = json!(number.as_f64()),
            Value::Array(items) => items.iter_mut().for_each(with_points),
            Value::Object(fields) => fields.values_mut().for_each(with_points),
            _ => {}
        }
    }
    let mut saved = project();
    with_points(&mut saved);
    assert_eq!(
        read(&[("a.ldtk", &saved)], None).unwrap().scene,
        read(&[("a.ldtk", &project())], None).unwrap().scene
    );
    saved["levels"][0]["layerInstances"][2]["__cWid"] = json!(2.5);
    let refusal = read(&[("a.ldtk", &saved)], None).unwrap_err().to_string();
    assert!(refusal.contains("2.5 is not a whole number") && refusal.contains("__cWid"), "{refusal}");
}

#[test]
fn a_large_tile_shares_the_layers_pivot_with_its_cell() {
    let mut project = project();
    project["defs"]["tilesets"][0]["tileGridSize"] = json!(16);
    project["defs"]["layers"][0]["tilePivotX"] = json!(0.5);
    project["defs"]["layers"][0]["tilePivotY"] = json!(1);
    project["levels"][0]["layerInstances"][1]["gridTiles"] = json!([{"px": [8, 8], "t": 3}]);
    assert_eq!(rects(&read(&[("a.ldtk", &project)], None).unwrap(), Kind::Hazard), [[4.0, 0.0, 16.0, 16.0]]);
}

#[test]
fn the_tiles_of_a_level_are_those_that_its_floors_are_made_of() {
    let mut project = project();
    let fine = json!({"__identifier": "Decor", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 2, "intGridCsv": [1, 1]});
    project["levels"][0]["layerInstances"].as_array_mut().unwrap().insert(0, fine);
    let tile_height = |roles: &[&str]| {
        let choices =
            Source { roles: roles.iter().map(|role| role.to_string()).collect(), ..Source::default() };
        source(&try_import(&[("a.ldtk", &project.to_string())], &choices).unwrap()).tile_height
    };
    assert_eq!(tile_height(&[]), Some(8.0));
    assert_eq!(tile_height(&["Decor=solid", "Grid=none"]), Some(2.0));
}

#[test]
fn an_array_field_holds_labels_only_if_it_is_called_a_sort() {
    let goals = |name: &str| {
        let mut project = project();
        project["levels"][0]["layerInstances"][0]["entityInstances"][1]["fieldInstances"] = json!([{"__identifier": name, "__type": "Array<LocalEnum.Act>", "__value": ["Glow", null, "Finish"]}]);
        rects(&read(&[("a.ldtk", &project)], None).unwrap(), Kind::Goal).len()
    };
    assert_eq!((goals("kinds"), goals("content")), (1, 0));
}

#[test]
fn a_material_on_another_grid_is_a_picture_beside_the_grid_of_walls() {
    let grid = |name: &str, uid: u32, cells: [u32; 2]| json!({"__identifier": name, "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "layerDefUid": uid, "intGridCsv": cells});
    let mut project = project();
    project["defs"]["layers"] = json!([{"uid": 2, "intGridValues": [{"value": 1, "identifier": "wood"}]}]);
    project["levels"][0]["layerInstances"] = json!([grid("Trim", 2, [1, 0]), grid("Walls", 1, [1, 1])]);
    assert_eq!(roles(&read(&[("a.ldtk", &project)], None).unwrap()), ["Walls=solid", "Trim/wood=none?"]);
}
