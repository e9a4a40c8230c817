//! Named tunings to start from.

use serde::{Deserialize, Serialize};

use super::{Guidance, Tuning};

/// A named tuning.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    /// Quick and forgiving, with a double jump.
    #[default]
    Default,
    /// Textbook physics, with every assist off.
    Plain,
    /// Low gravity, a long hang and loose steering.
    Floaty,
    /// Slow to start, quick to fall.
    Heavy,
    /// After Celeste.
    Celeste,
    /// After Super Mario Bros.
    Mario,
    /// After Sonic the Hedgehog.
    Sonic,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 7] =
        [Self::Default, Self::Plain, Self::Floaty, Self::Heavy, Self::Celeste, Self::Mario, Self::Sonic];

    /// Its values.
    pub fn tuning(self) -> Tuning {
        match self {
            Self::Default => DEFAULT,
            Self::Plain => Tuning::PLAIN,
            Self::Floaty => FLOATY,
            Self::Heavy => HEAVY,
            Self::Celeste => CELESTE,
            Self::Mario => MARIO,
            Self::Sonic => SONIC,
        }
    }

    /// Its name in words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Default => "Default",
            Self::Plain => "Plain",
            Self::Floaty => "Floaty",
            Self::Heavy => "Heavy",
            Self::Celeste => "After Celeste",
            Self::Mario => "After Super Mario Bros.",
            Self::Sonic => "After Sonic",
        }
    }

    /// What it feels like, and what it leaves out of the game that it is named after.
    pub fn note(self) -> &'static str {
        match self {
            Self::Default => "Quick and forgiving, with a double jump.",
            Self::Plain => "Textbook physics, with every assist off.",
            Self::Floaty => "Low gravity, a long hang and loose steering.",
            Self::Heavy => "Slow to start, quick to fall.",
            Self::Celeste => {
                "Leaves out climbing and stamina, ducking, dash freeze frames, super and hyper jumps, \
                 and the wall slide's gradual speed-up."
            }
            Self::Mario => {
                "Blends the standing and running jumps where the game switches between them. \
                 Leaves out crouching, swimming and the air speed limit set at take-off."
            }
            Self::Sonic => {
                "Leaves out slope momentum, loops, rolling, air drag and jumping along the slope's normal."
            }
        }
    }
}

/// What every preset but `plain` shares: a camera, effects and missiles that can be dodged.
const DRESSED: Tuning = Tuning {
    stick_dead_zone: 0.2,
    missile_guidance: Guidance::Turn,
    missile_speed: 220.0,
    missile_turn_rate: 150.0,
    missile_lifetime: 6.0,
    camera_damping: 0.18,
    camera_look_ahead: 0.25,
    camera_dead_zone: 16.0,
    camera_ignore_jumps: 0.7,
    squash: 1.0,
    tilt: 7.0,
    dust: 1.0,
    hit_shake: 6.0,
    ..Tuning::PLAIN
};

const DEFAULT: Tuning = Tuning {
    gravity: 1700.0,
    jump_power: 560.0,
    max_jumps: 2,
    air_jump_power: 0.85,
    release_gravity: 3.0,
    fall_gravity: 1.4,
    apex_speed: 60.0,
    apex_gravity: 0.6,
    max_fall_speed: 800.0,
    acceleration_time: 0.1,
    braking_time: 0.06,
    turning_time: 0.05,
    air_acceleration_time: 0.16,
    air_braking_time: 0.25,
    air_turning_time: 0.1,
    coyote_time: 0.1,
    jump_buffer: 0.1,
    landing_wait: 0.1,
    corner_correction: 6.0,
    step_height: 6.0,
    body_width: 20.0,
    body_height: 28.0,
    climb_speed: 150.0,
    inherit_upward: 0.5,
    inherit_sideways: 1.0,
    missile_power: 520.0,
    missile_resistance: 1500.0,
    ..DRESSED
};

const FLOATY: Tuning = Tuning {
    gravity: 620.0,
    jump_power: 390.0,
    release_gravity: 2.2,
    fall_gravity: 0.85,
    apex_speed: 70.0,
    max_fall_speed: 280.0,
    fast_fall: 2.5,
    run_speed: 200.0,
    acceleration_time: 0.3,
    braking_time: 0.3,
    turning_time: 0.2,
    air_acceleration_time: 0.45,
    air_braking_time: 1.2,
    air_turning_time: 0.35,
    lift_acceleration: 1400.0,
    missile_resistance: 700.0,
    camera_damping: 0.35,
    ..DEFAULT
};

const HEAVY: Tuning = Tuning {
    gravity: 3000.0,
    jump_power: 700.0,
    max_jumps: 1,
    release_gravity: 1.6,
    fall_gravity: 1.6,
    apex_speed: 0.0,
    max_fall_speed: 1400.0,
    run_speed: 230.0,
    acceleration_time: 0.4,
    braking_time: 0.22,
    turning_time: 0.18,
    air_acceleration_time: 0.7,
    air_braking_time: 2.0,
    air_turning_time: 0.6,
    lift_acceleration: 6000.0,
    body_width: 26.0,
    body_height: 32.0,
    missile_resistance: 4000.0,
    hit_stun: 0.25,
    squash: 1.3,
    dust: 2.0,
    ..DEFAULT
};

/// From the constants in NoelFB/Celeste, `Source/Player/Player.cs`.
const CELESTE: Tuning = Tuning {
    gravity: 900.0,
    jump_power: 105.0,
    jump_boost: 40.0,
    jump_hold_time: 0.2,
    apex_speed: 40.0,
    apex_gravity: 0.5,
    max_fall_speed: 160.0,
    fast_fall: 1.5,
    lift_acceleration: 1400.0,
    run_speed: 90.0,
    acceleration_time: 90.0 / 1000.0,
    braking_time: 90.0 / 1000.0,
    turning_time: 90.0 / 1000.0,
    air_acceleration_time: 90.0 / 650.0,
    air_braking_time: 90.0 / 650.0,
    air_turning_time: 90.0 / 650.0,
    coyote_time: 0.1,
    jump_buffer: 0.08,
    corner_correction: 4.0,
    wall_slide_speed: 20.0,
    wall_jump_power: 1.0,
    wall_jump_speed: 130.0,
    wall_jump_lock: 0.16,
    wall_jump_reach: 3.0,
    dash_speed: 240.0,
    dash_time: 0.15,
    dash_end_speed: 160.0 / 240.0,
    dash_cooldown: 0.2,
    body_width: 8.0,
    body_height: 11.0,
    climb_speed: 45.0,
    inherit_upward: 1.0,
    inherit_sideways: 1.0,
    missile_power: 220.0,
    missile_resistance: 700.0,
    missile_speed: 80.0,
    missile_thrust: 300.0,
    missile_radius: 1.5,
    camera_dead_zone: 6.0,
    hit_shake: 2.0,
    ..DRESSED
};

/// The two console games give speeds in pixels a frame.
const FRAMES: f64 = 60.0;
const FRAMES_SQUARED: f64 = FRAMES * FRAMES;

/// From the game's public disassembly.
const MARIO: Tuning = Tuning {
    gravity: 0.125 * FRAMES_SQUARED,
    jump_power: 4.0 * FRAMES,
    running_jump_power: 5.0 / 4.0,
    running_gravity: 0.15625 / 0.125,
    running_fall_gravity: 0.5625 / 0.4375,
    release_gravity: 0.4375 / 0.125,
    fall_gravity: 0.4375 / 0.125,
    max_fall_speed: 4.5 * FRAMES,
    lift_acceleration: 2000.0,
    run_speed: 2.5 * FRAMES,
    walk_speed: 1.5 * FRAMES,
    walk_acceleration: 0.0371 / 0.0557,
    acceleration_time: 2.5 / 0.0557 / FRAMES,
    braking_time: 2.5 / 0.0557 / FRAMES,
    turning_time: 2.5 / (2.0 * 0.0557) / FRAMES,
    air_acceleration_time: 2.5 / 0.0557 / FRAMES,
    air_braking_time: NEVER,
    air_turning_time: 2.5 / 0.0557 / FRAMES,
    body_width: 12.0,
    body_height: 16.0,
    climb_speed: 60.0,
    missile_power: 300.0,
    missile_resistance: 900.0,
    missile_speed: 110.0,
    missile_radius: 2.0,
    camera_ignore_jumps: 1.0,
    hit_shake: 3.0,
    ..DRESSED
};

/// From sonicretro/s1disasm.
const SONIC: Tuning = Tuning {
    gravity: 0.21875 * FRAMES_SQUARED,
    jump_power: 6.5 * FRAMES,
    release_speed: 4.0 / 6.5,
    lift_acceleration: 1600.0,
    run_speed: 6.0 * FRAMES,
    acceleration_time: 6.0 / 0.046875 / FRAMES,
    braking_time: 6.0 / 0.046875 / FRAMES,
    turning_time: 6.0 / 0.5 / FRAMES,
    air_acceleration_time: 6.0 / 0.09375 / FRAMES,
    air_braking_time: NEVER,
    air_turning_time: 6.0 / 0.09375 / FRAMES,
    step_height: 8.0,
    body_width: 19.0,
    body_height: 39.0,
    climb_speed: 120.0,
    camera_look_ahead: 0.4,
    ..DRESSED
};

/// A braking time so long that no jump shows it, in seconds.
const NEVER: f64 = 1000.0;
