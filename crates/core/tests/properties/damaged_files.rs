//! A damaged scene file is either refused or playable.

use fastrand::Rng;
use hangtime_core::{Buttons, Change, Edit, Replay, Scene, Shot, Span, TuningPatch, World};

use crate::for_each_case;

const NUMBERS: [&str; 14] = [
    "0",
    "-0",
    "1",
    "-1",
    "0.5",
    "1e-300",
    "1e-9",
    "999999",
    "-1000000",
    "100000",
    "4294967295",
    "1e308",
    "null",
    "[]",
];

fn damage(text: &str, random: &mut Rng) -> String {
    let mut words: Vec<&str> = text.split_inclusive([',', ':', '[', ']', '{', '}']).collect();
    let replacement;
    let (at, other) = (random.usize(..words.len()), random.usize(..words.len()));
    match random.u8(..8) {
        0 => words.truncate(at),
        1 => drop(words.remove(at)),
        2 => words.swap(at, other),
        _ => {
            let is_number =
                |word: &&str| word.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-');
            let Some(word) = words[at..].iter_mut().find(|word| is_number(word)) else {
                return words.concat();
            };
            replacement = format!("{}{}", NUMBERS[random.usize(..NUMBERS.len())], &word[word.len() - 1..]);
            *word = &replacement;
        }
    }
    words.concat()
}

#[test]
fn a_damaged_scene_is_refused_or_plays() {
    for_each_case(|scene, random| {
        let mut scene = scene.clone();
        let edit = Edit::between(&scene.level, &crate::generate::cut(&scene, random).level)
            .filter(|_| random.bool());
        let tuning = TuningPatch::between(&scene.tuning, &Default::default());
        scene.changes = vec![Change { tick: 3, tuning, edit, fire: Some(Shot::default()) }];
        scene.inputs = vec![
            Span::hold(10, Buttons::RIGHT | Buttons::JUMP),
            Span::hold(10, Buttons::LEFT | Buttons::DASH),
        ];
        let mut text = scene.to_json();
        for _ in 0..4 {
            let damaged = damage(&text, random);
            let Ok(scene) = Scene::from_json(&damaged) else { continue };
            let (mut world, mut replay) = (World::new(&scene).unwrap(), Replay::default());
            while world.tick() < 20 && replay.feed(&scene, &mut world).unwrap() {
                world.step();
                if !world.player().position().is_finite() {
                    return Err(format!("not finite on tick {}", world.tick()));
                }
            }
            text = damaged;
        }
        Ok(())
    });
}
