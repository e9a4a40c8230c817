// Rapier's character controller. It has no gravity, so the usual semi-implicit Euler is added here.
// Its world is stepped only if something in the level moves, which is the fastest way to use it.

import { load } from "../harness/suite.mjs";
import { FEEL, HALF_BODY, METRE, metric, TICK, tickByTick } from "./engine.mjs";

const { default: Rapier } = await load("bench/node_modules/@dimforge/rapier2d-compat/dist/rapier.mjs");
await Rapier.init();
const { ColliderDesc, RigidBodyDesc } = Rapier;

/** Collision groups: what it is, then what it meets. */
const [LEVEL, ACTOR] = [0x0001_0002, 0x0002_0001];

/**
 * @param {import("./engine.mjs").Setup} setup
 * @returns {import("./engine.mjs").Game}
 */
export function create({ level, actors }) {
  const world = new Rapier.World({ x: 0, y: FEEL.gravity / METRE });
  const moveLifts = build(world, level);
  const controller = world.createCharacterController(0.01);
  controller.setUp({ x: 0, y: -1 });
  if (level.ramps) controller.enableSnapToGround(0.5);
  const movers = actors.map((actor) => {
    const at = actor.centre;
    const shape = ColliderDesc.cuboid(...HALF_BODY)
      .setTranslation(at.x, at.y)
      .setCollisionGroups(ACTOR);
    return { actor, at, collider: world.createCollider(shape), vy: 0 };
  });
  // Queries see nothing until the first step.
  world.step();

  const [wish, moved] = [
    { x: 0, y: 0 },
    { x: 0, y: 0 },
  ];
  return {
    play: tickByTick((buttons) => {
      movers.forEach((mover, index) => {
        const { actor, at, collider } = mover;
        const held = buttons[index] ?? 0;
        if (actor.jumps(held)) mover.vy = -FEEL.jump_power;
        // Pressing into the floor would slow it and catch on seams.
        if (!actor.grounded || mover.vy !== 0) mover.vy += FEEL.gravity * TICK;
        wish.x = (actor.run(held) * TICK) / METRE;
        wish.y = (mover.vy * TICK) / METRE;
        controller.computeColliderMovement(collider, wish, undefined, ACTOR);
        controller.computedMovement(moved);
        actor.grounded = controller.computedGrounded();
        if (mover.vy > 0 ? actor.grounded && moved.y < 0.99 * wish.y : moved.y > wish.y / 2) mover.vy = 0;
        at.x += moved.x;
        at.y += moved.y;
        collider.setTranslation(at);
        actor.centre = at;
      });
      if (level.lifts) moveLifts();
    }),
    swarm(swarm) {
      const ray = new Rapier.Ray({ x: 0, y: 0 }, { x: 0, y: 0 });
      return swarm.flyBy(({ x, y, dx, dy }) => {
        ray.origin.x = x / METRE;
        ray.origin.y = y / METRE;
        ray.dir.x = dx / METRE;
        ray.dir.y = dy / METRE;
        return world.castRay(ray, 1, true) !== null;
      });
    },
    saveAndRestore() {
      const saved = world.takeSnapshot();
      Rapier.World.restoreSnapshot(saved).free();
      return saved.length;
    },
  };
}

/**
 * Adds the level to `world`, and returns a function that moves its lifts on by a tick.
 * @param {any} world
 * @param {import("../workloads/levels.mjs").Level} level
 */
function build(world, { rects, ramps = [], lifts = [] }) {
  /** @type {(shape: any, body?: any) => void} */
  const add = (shape, body) => world.createCollider(shape.setCollisionGroups(LEVEL), body);
  for (const { centre, half } of rects.map(metric))
    add(ColliderDesc.cuboid(...half).setTranslation(centre.x, centre.y));
  for (const points of ramps)
    add(ColliderDesc.convexHull(Float32Array.from(points.flat(), (part) => part / METRE)));
  const moving = lifts.map(({ rect, by, speed }) => {
    const { centre, half } = metric(rect);
    const body = world.createRigidBody(
      RigidBodyDesc.kinematicPositionBased().setTranslation(centre.x, centre.y),
    );
    add(ColliderDesc.cuboid(...half), body);
    return { body, centre, by, legsPerTick: (speed * TICK) / Math.hypot(...by) };
  });

  let tick = 0;
  return () => {
    tick++;
    for (const { body, centre, by, legsPerTick } of moving) {
      const share = (1 - Math.abs(((tick * legsPerTick) % 2) - 1)) / METRE;
      body.setNextKinematicTranslation({ x: centre.x + by[0] * share, y: centre.y + by[1] * share });
    }
    world.step();
  };
}
