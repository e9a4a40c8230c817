// Box2D 3's SIMD build, with a dynamic box without friction or rotation.
// What its functions return lives in its own memory, and must be deleted.

import { load } from "../harness/suite.mjs";
import { FEEL, HALF_BODY, METRE, metric, TICK, tickByTick } from "./engine.mjs";

const { default: start } = await load("bench/node_modules/box2d3-wasm/build/dist/es/deluxe/Box2D.deluxe.mjs");
const b2 = await start({ pthreadCount: 0 });

const [LEVEL, ACTOR] = [1, 2];
const SUB_STEPS = 4;
const [first, second] = [new b2.b2Vec2(0, 0), new b2.b2Vec2(0, 0)];

/**
 * @param {import("./engine.mjs").Setup} setup
 * @returns {import("./engine.mjs").Game}
 */
export function create({ level, actors }) {
  const [worldDef, bodyDef, shapeDef] = [
    b2.b2DefaultWorldDef(),
    b2.b2DefaultBodyDef(),
    b2.b2DefaultShapeDef(),
  ];
  worldDef.gravity.Set(0, FEEL.gravity / METRE);
  const world = b2.b2CreateWorld(worldDef);
  const ground = b2.b2CreateBody(world, bodyDef);
  for (const { centre, half } of level.rects.map(metric)) {
    first.Set(centre.x, centre.y);
    const box = b2.b2MakeOffsetBox(...half, first, b2.b2Rot_identity);
    b2.b2CreatePolygonShape(ground, shapeDef, box);
    box.delete();
  }
  b2.b2World_RebuildStaticTree?.(world);

  bodyDef.type = b2.b2BodyType.b2_dynamicBody;
  bodyDef.motionLocks.angularZ = true;
  shapeDef.material.friction = 0;
  Object.assign(shapeDef.filter, { categoryBits: ACTOR, maskBits: LEVEL });
  const box = b2.b2MakeBox(...HALF_BODY);
  const movers = actors.map((actor) => {
    bodyDef.position.Set(actor.centre.x, actor.centre.y);
    const body = b2.b2CreateBody(world, bodyDef);
    return { actor, body, shape: b2.b2CreatePolygonShape(body, shapeDef, box) };
  });

  return {
    play: tickByTick((buttons) => {
      movers.forEach(({ actor, body }, index) => {
        const [velocity, held] = [b2.b2Body_GetLinearVelocity(body), buttons[index] ?? 0];
        velocity.Set(actor.run(held) / METRE, actor.jumps(held) ? -FEEL.jump_power / METRE : velocity.y);
        b2.b2Body_SetLinearVelocity(body, velocity);
        velocity.delete();
      });
      b2.b2World_Step(world, TICK, SUB_STEPS);
      for (const { actor, body, shape } of movers) {
        const position = b2.b2Body_GetPosition(body);
        actor.centre = position;
        position.delete();
        actor.grounded = isGrounded(body, shape);
      }
    }),
    swarm(swarm) {
      const filter = Object.assign(b2.b2DefaultQueryFilter(), { maskBits: LEVEL });
      return swarm.flyBy(({ x, y, dx, dy }) => {
        first.Set(x / METRE, y / METRE);
        second.Set(dx / METRE, dy / METRE);
        const result = b2.b2World_CastRayClosest(world, first, second, filter);
        const { hit } = result;
        result.delete();
        return hit;
      });
    },
  };
}

/** @type {(body: any, shape: any) => boolean} */
function isGrounded(body, shape) {
  let grounded = false;
  for (const contact of b2.b2Body_GetContactData(body, 4)) {
    const { y } = contact.manifold.normal;
    grounded ||= (contact.shapeIdA.index1 === shape.index1 ? y : -y) > 0.7;
    contact.delete();
  }
  return grounded;
}
