//! LDtk projects.

use hangtime_core::{DVec2, Kind, Source};
use hangtime_formats::import::{Error, Import, Result};
use serde_json::{Value, json};

use crate::{rects, roles, try_import};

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
