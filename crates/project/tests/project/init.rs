//! A first project for a folder.

use hangtime_project::{Error, draft};

use crate::*;

#[test]
fn levels_are_found_among_other_files_and_their_copies_are_not() {
    let paths =
        ["maps [1]/a.tmx", "maps [1]/a.tmj", "maps [1]/backups/a.tmx", "dist/a.tmx", "node_modules/x/a.tmx"];
    let mut files = paths.map(|path| (path, flat())).to_vec();
    files.extend([
        ("package.json", "{}".into()),
        ("maps [1]/menu.tmx", tmx(&["P"])),
        ("maps [1]/torn.tmx", "<map".into()),
    ]);
    let draft = draft(&Bundle::of(&files), Default::default()).unwrap();
    assert_eq!((draft.project.levels, draft.levels), (vec!["maps [[]1[]]/*.tmx".to_owned()], 3));
    assert_eq!(Vec::from_iter(draft.project.overrides.keys()), ["maps [1]/menu.tmx"]);
    assert!(draft.notes.keys().any(|note| note.starts_with("Cannot be read: maps [1]/torn.tmx")));
}

#[test]
fn a_guess_becomes_a_rule_only_if_every_level_agrees() {
    let files = [("a.tmx", tmx(&["P-F", "###"])), ("b.tmx", tmx(&["P F", "---"]))];
    let draft = draft(&Bundle::of(&files), Default::default()).unwrap();
    assert_eq!(Vec::from_iter(draft.project.roles.0.iter().map(ToString::to_string)), ["Flag=goal"]);
    assert_eq!(draft.guesses.len(), 3);
}

#[test]
fn a_folder_without_levels_is_refused() {
    assert_eq!(draft(&Bundle::of(&[("a.json", "{}")]), Default::default()).unwrap_err(), Error::NoLevels);
}
