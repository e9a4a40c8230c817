//! Properties that hold a list, or the members of a custom class.

use serde_json::{Value, json};

use crate::*;

/// The role of an object on a ground layer whose properties are `xml`, which must be that with `json` too.
#[track_caller]
fn role(xml: &str, json: Value) -> &'static str {
    let object = format!(r#"<object width="5" height="5"><properties>{xml}</properties></object>"#);
    let layer = json!({"type": "objectgroup", "name": "Ground", "objects": [{"width": 5, "height": 5, "properties": [json]}]});
    let maps = [
        tmx(&objects("Ground", &object)),
        json!({"tilewidth": 10, "tileheight": 10, "layers": [layer]}).to_string(),
    ];
    let [from_xml, from_json] = maps.map(|map| import(&map).report.rows[0].role.name());
    assert_eq!(from_xml, from_json);
    from_xml
}

#[track_caller]
fn role_by_class(name: &str, member: &str, value: bool) -> &'static str {
    let xml = format!(
        r#"<property name="{name}" type="class">{}</property>"#,
        property(member, &value.to_string())
    );
    role(&xml, json!({"name": name, "type": "class", "value": {member: value}}))
}

#[track_caller]
fn role_by_list(name: &str, items: &[&str]) -> &'static str {
    let xml: String = items.iter().map(|item| format!(r#"<item value="{item}"/>"#)).collect();
    let json: Vec<_> = items.iter().map(|item| json!({"type": "string", "value": item})).collect();
    role(
        &format!(r#"<property name="{name}" type="list">{xml}</property>"#),
        json!({"name": name, "type": "list", "value": json}),
    )
}

#[test]
fn a_member_can_switch_its_class_off() {
    assert_eq!(role_by_class("collision", "solid", false), "none");
    assert_eq!(role_by_class("collision", "enabled", false), "none");
    assert_eq!(role_by_class("collision", "solid", true), "solid");
    assert_eq!(role_by_class("collision", "slippery", false), "solid");
    assert_eq!(role_by_class("collision", "oneWay", true), "one_way");
    assert_eq!(role_by_class("hazard", "isActive", false), "solid");
    assert_eq!(role_by_class("hazard", "blinks", false), "hazard");
}

#[test]
fn each_item_of_a_list_of_sorts_is_a_label() {
    assert_eq!(role_by_list("tags", &["background", "metal", "hazard"]), "hazard");
    assert_eq!(role_by_list("tags", &[]), "solid");
    assert_eq!(role_by_list("drops", &["spike"]), "solid");
}

#[test]
fn a_list_in_a_class_is_read() {
    let xml = r#"<property name="a" type="class"><properties>
        <property name="tags" type="list"><item value="old"/><item value="ladder"/></property></properties></property>"#;
    let items = json!([{"type": "string", "value": "old"}, {"type": "string", "value": "ladder"}]);
    assert_eq!(role(xml, json!({"name": "a", "type": "class", "value": {"tags": items}})), "ladder");
}

#[test]
fn an_objects_own_property_outranks_its_tiles() {
    let tile = tileset(&format!(r#"<tile id="0">{}</tile>"#, property("collides", "true")));
    let object = format!(r#"<object gid="1" y="10">{}</object>"#, property("solid", "false"));
    assert_eq!(roles(&import(&tmx(&(tile + &objects("A", &object))))), ["A/solid=false=none"]);
}
