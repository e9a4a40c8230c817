//! The rules of motion, case by case. Unless a test says otherwise it uses the `plain` preset,
//! 60 ticks a second, a floor whose top is y = 0 and a spawn at (0, 0).

mod contact;
mod forgiveness;
mod gravity;
mod host;
mod jumping;
mod knockback;
mod ladders;
mod large_levels;
mod missiles;
mod moves;
mod moving_blocks;
mod one_way;
mod play;
mod postures;
mod presets;
mod running;
mod scene_file;
mod slopes;
mod things;
mod world;
