import { expect, test } from "@playwright/test";
import { Box, World } from "planck";
import { loadTrials } from "./trials.mjs";

let trials = [];

test.beforeAll(() => {
  test.setTimeout(600_000); // It may have to compile.
  trials = loadTrials();
});

function read(sheet) {
  return Object.fromEntries([...sheet.matchAll(/^(\w+) = (\S+)/gm)].map(([, key, value]) => [key, +value]));
}

/** A body on a floor, set up as the export says. Planck has no sub-steps, so each is a step of its own. */
function standing(values) {
  const world = new World({ gravity: { x: 0, y: -values.world_gravity } });
  world.createBody().createFixture(new Box(1000, 1, { x: 0, y: -1 }), { friction: 0 });
  const body = world.createDynamicBody({
    position: { x: 0, y: 0.515 },
    fixedRotation: true,
    gravityScale: values.gravity_scale,
    linearDamping: values.linear_damping,
  });
  body.createFixture(new Box(0.25, 0.5), { density: 1, friction: 0 });
  const step = () => {
    for (let part = 0; part < values.sub_steps; part++) world.step(values.step / values.sub_steps);
  };
  for (let settling = 0; settling < 30; settling++) step();
  return { body, step };
}

/** How far a body goes along an axis before it stops or turns, in pixels. */
function travel(values, { body, step }, axis, speed) {
  const start = body.getPosition()[axis];
  body.setLinearVelocity({ x: 0, y: 0, [axis]: speed });
  let furthest = 0;
  do {
    step();
    furthest = Math.max(furthest, body.getPosition()[axis] - start);
  } while (body.getLinearVelocity()[axis] > speed / 1e4);
  return furthest * values.pixels_per_metre;
}

test("a jump is as high as the core's, within 1%", () => {
  // A jump of under a pixel is lost in Box2D's own tolerance for contacts.
  for (const { name, box2d, jump_height } of trials.filter((trial) => trial.jump_height >= 1)) {
    const values = read(box2d);
    const height = travel(values, standing(values), "y", values.launch_speed);
    expect.soft(Math.abs(height / jump_height - 1), name).toBeLessThan(0.01);
  }
});

test("a hit carries as far as the core's, within 1%", () => {
  for (const { name, box2d, knockback_distance } of trials.filter((trial) => trial.knockback_distance)) {
    const values = read(box2d);
    const game = standing(values);
    game.body.setLinearDamping(values.knockback_damping);
    const distance = travel(values, game, "x", values.knockback_speed);
    expect.soft(Math.abs(distance / knockback_distance - 1), name).toBeLessThan(0.01);
  }
});
