//! A level past a limit is refused for that limit, whatever its format.

use hangtime_formats::Source;
use hangtime_formats::import::limits;
use serde_json::json;

use crate::*;

#[track_caller]
fn assert_refused(files: &[(&str, &str)], limit: usize, noun: &str) {
    let refusal = try_import(files, &Source::default()).map(drop).unwrap_err().to_string();
    assert!(refusal.contains(&format!("more than the limit of {limit} {noun}")), "{refusal}");
}

fn list(item: &str, count: usize) -> String {
    vec![item; count].join(",")
}

/// An LDtk project of one level, whose one layer has these further `keys`.
fn project(definitions: &str, keys: &str) -> String {
    let layer = format!(r#"{{"__identifier": "Ground", "__gridSize": 8, {keys}}}"#);
    let level = format!(r#"{{"identifier": "A", "pxWid": 8, "pxHei": 8, "layerInstances": [{layer}]}}"#);
    format!(r#"{{"defs": {{{definitions}}}, "levels": [{level}]}}"#)
}

#[test]
fn too_many_different_tiles() {
    let ids: Vec<u32> = (1..=1000 * 501).collect();
    let xml = format!(
        r#"<layer width="1000" height="501"><data encoding="csv">{}</data></layer>"#,
        encode::cells(&ids, 1000, "csv")
    );
    let ldtk = project(
        "",
        &format!(r#""__type": "IntGrid", "__cWid": 1000, "__cHei": 501, "intGridCsv": {}"#, json!(ids)),
    );
    for text in [tmx(&xml), ldtk] {
        assert_refused(&[("m", &text)], limits::DIFFERENT_TILES, "different tiles");
    }
}

#[test]
fn too_many_objects() {
    let count = limits::OBJECTS + 1;
    let xml = tmx(&objects("A", &"<object/>".repeat(count)));
    let json = format!(
        r#"{{"tilewidth": 8, "tileheight": 8, "layers": [{{"type": "objectgroup", "objects": [{}]}}]}}"#,
        list("{}", count)
    );
    let ldtk = project("", &format!(r#""entityInstances": [{}]"#, list("{}", count)));
    for text in [xml, json, ldtk] {
        assert_refused(&[("m", &text)], limits::OBJECTS, "objects");
    }
}

#[test]
fn too_many_values_of_any_sort() {
    let xml = tmx(&format!("<a {}/>", r#"b="" "#.repeat(limits::VALUES)));
    let json = format!(r#"{{"a": [{}]}}"#, list("0", limits::VALUES + 1));
    let ldtk = project("", &format!(r#""gridTiles": [{}]"#, list("{}", limits::VALUES + 1)));
    for text in [xml, json, ldtk] {
        assert_refused(&[("m", &text)], limits::VALUES, "values");
    }
}

#[test]
fn a_small_file_cannot_repeat_much_without_end() {
    let refused = |files: &[(&str, &str)]| assert_refused(files, limits::INHERITED, "properties and points");
    let template =
        format!(r#"<template><object><polygon points="{}"/></object></template>"#, "1,2 ".repeat(4_000));
    refused(&[("m", &tmx(&objects("A", &r#"<object template="a.tx"/>"#.repeat(501)))), ("a.tx", &template)]);

    let many = format!("<properties>{}</properties>", r#"<property name="a" value=""/>"#.repeat(4_000));
    let ids: Vec<String> = (1..=501).map(|id| id.to_string()).collect();
    refused(&[("m", &tmx(&(tileset(&many) + &layer("A", &ids.join(",")))))]);

    let tagged = format!(r#""entities": [{{"identifier": "", "tags": [{}]}}]"#, list(r#""""#, 4_000));
    refused(&[("m", &project(&tagged, &format!(r#""entityInstances": [{}]"#, list("{}", 501))))]);
}

#[test]
fn a_long_label_is_not_copied_whole() {
    let name = "é ".repeat(10_000);
    let import = import(&tmx(&objects(&name, &format!(r#"<object name="{name}" width="1" height="1"/>"#))));
    assert_eq!(import.report.rows[0].name, format!("{0}/{0}", &name[..200]));
}
