// Text that most scenes share, which a link refers to rather than holds.
// Never edit it: every link has its checksum. What it lacks still goes into a link, only at greater length.

export const DICTIONARY = new TextEncoder().encode(
  `"source":{"file":"tick":[],"fire":[null,"edit":[{"blocks":{"at":0,"remove":1,"insert":[
{"kind":"door","needs":{"kind":"pickup","item":"checkpoint"teleport","to":["sensor"crumble":{"after":
{"kind":"ladder","rect":[{"kind":"hazard","rect":[{"kind":"spring","rect":[],"power":900},
{"kind":"goal","rect":[{"kind":"solid","polygon":[[],"path":{"by":[[]],"speed":"ground":false},
"launchers":[{"at":[],"heading":180,"every":"delay":"target":0}],"dummies":[{"at":[],"radius":
{"inputs":{"ticks":[],"hold":[[],["left"],["left","jump"],["right"],["right","jump"],["jump"],
"up","down","run","dash","lift"],"x":[null,"press":[null,"changes":{
[{"version":1,"name":"Playground","tick_rate":60,"preset":"default","tuning":
{"gravity":1700,"jump_power":560,"max_jumps":2,"air_jump_power":0.85,"jump_boost":0,
"running_jump_power":1,"running_gravity":1,"running_fall_gravity":1,"jump_hold_time":0,
"release_gravity":3,"release_speed":1,"fall_gravity":1.4,"apex_speed":60,"apex_gravity":0.6,
"max_fall_speed":800,"fast_fall":1,"lift_acceleration":3600,"run_speed":240,"acceleration_time":0.1,
"braking_time":0.06,"turning_time":0.05,"air_acceleration_time":0.16,"air_braking_time":0.25,
"air_turning_time":0.1,"walk_speed":0,"walk_acceleration":1,"stick_dead_zone":0.2,"coyote_time":0.1,
"jump_buffer":0.1,"corner_correction":6,"step_height":6,"wall_slide_speed":0,"wall_jump_power":0,
"wall_jump_speed":0,"wall_jump_lock":0,"wall_jump_reach":0,"dash_speed":0,"dash_time":0.15,
"dash_end_speed":0.5,"dash_cooldown":0.2,"max_dashes":1,"body_width":20,"body_height":28,
"max_slope":50,"climb_speed":150,"inherit_upward":0.5,"inherit_sideways":1,"missile_resistance":1500,
"missile_power":520,"hit_stun":0,"missile_guidance":"turn","missile_speed":220,
"missile_turn_rate":150,"missile_thrust":900,"missile_drag":0,"missile_weave":0,
"missile_weave_rate":1.5,"missile_lead":0,"missile_radius":4,"missile_lifetime":6,
"camera_damping":0.18,"camera_look_ahead":0.25,"camera_dead_zone":16,"camera_ignore_jumps":0.7,
"squash":1,"tilt":7,"dust":1,"hit_shake":6},
"level":{"spawn":[0,0],"bounds":[0,0],"blocks":[{"kind":"solid","rect":[0,0]},{"kind":"one_way","rect":[`.replaceAll(
    "\n",
    "",
  ),
);
