//! A bot that runs to the goal, and jumps whenever a ray finds no ground ahead. It prints what happens.

use hangtime_core::{Block, Buttons, DVec2, EventKind, Kind, Level, Preset, Scene, World};

fn main() -> hangtime_core::Result<()> {
    let blocks = vec![
        Block::rect(Kind::Solid, [-50.0, 0.0, 250.0, 16.0]),
        Block::rect(Kind::Solid, [300.0, -32.0, 200.0, 16.0]),
        Block::rect(Kind::Goal, [450.0, -64.0, 16.0, 32.0]),
    ];
    let mut world = World::new(&Scene::new(Preset::Default, Level { blocks, ..Level::default() }))?;

    let mut events = Vec::new();
    while !world.player().has_finished() && world.tick() < 600 {
        let ahead = world.player().position() + DVec2::new(8.0, -1.0);
        let ground = world.view().cast(ahead, DVec2::ZERO, DVec2::new(0.0, 8.0));
        world.input(if ground.is_some() { Buttons::RIGHT } else { Buttons::RIGHT | Buttons::JUMP });

        world.step_with_events(&mut events);
        for event in events.drain(..) {
            let what = match event.kind {
                EventKind::Jump { .. } => "jumps",
                EventKind::Land { .. } => "lands",
                EventKind::Goal { .. } => "reaches the goal",
                _ => continue,
            };
            println!("Tick {}: {what} at {:.0}", world.tick(), world.player().position());
        }
    }
    Ok(())
}
