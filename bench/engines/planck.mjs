// A dynamic box without friction or rotation. It is grounded when a contact's normal says so.

import { load } from "../harness/suite.mjs";
import { FEEL, HALF_BODY, METRE, metric, TICK, tickByTick } from "./engine.mjs";

// Its minified build is a classic script, which sets a global.
await load("bench/node_modules/planck/dist/planck.min.js");
const { World, Box, Serializer, WorldManifold } = Reflect.get(globalThis, "planck");

/**
 * @param {import("./engine.mjs").Setup} setup
 * @returns {import("./engine.mjs").Game}
 */
export function create({ level, actors }) {
  const world = new World({ gravity: { x: 0, y: FEEL.gravity / METRE } });
  for (const { centre, half } of level.rects.map(metric)) {
    world.createBody({ position: centre }).createFixture(new Box(...half));
  }
  const bodies = actors.map((actor) => {
    const body = world.createBody({ type: "dynamic", fixedRotation: true, position: actor.centre });
    body.createFixture(new Box(...HALF_BODY), { density: 1, friction: 0, filterGroupIndex: -1 });
    return body;
  });

  const manifold = new WorldManifold();
  const isGrounded = (/** @type {any} */ body) => {
    for (let edge = body.getContactList(); edge; edge = edge.next) {
      if (!edge.contact.isTouching()) continue;
      const { y } = edge.contact.getWorldManifold(manifold).normal;
      if ((edge.contact.getFixtureA().getBody() === body ? y : -y) > 0.7) return true;
    }
    return false;
  };

  return {
    play: tickByTick((buttons) => {
      actors.forEach((actor, index) => {
        const [body, held] = [bodies[index], buttons[index] ?? 0];
        const y = actor.jumps(held) ? -FEEL.jump_power / METRE : body.getLinearVelocity().y;
        body.setLinearVelocity({ x: actor.run(held) / METRE, y });
      });
      world.step(TICK, 8, 3);
      actors.forEach((actor, index) => {
        actor.centre = bodies[index].getPosition();
        actor.grounded = isGrounded(bodies[index]);
      });
    }),
    swarm(swarm) {
      let hit = false;
      const stop = () => {
        hit = true;
        return 0;
      };
      return swarm.flyBy(({ x, y, dx, dy }) => {
        hit = false;
        world.rayCast({ x: x / METRE, y: y / METRE }, { x: (x + dx) / METRE, y: (y + dy) / METRE }, stop);
        return hit;
      });
    },
    saveAndRestore() {
      const saved = JSON.stringify(Serializer.toJson(world));
      Serializer.fromJson(JSON.parse(saved));
      return saved.length;
    },
  };
}
