// Arcade physics in a headless game whose own loop is stopped. A tile map is its fastest kind of level.

import { load } from "../harness/suite.mjs";
import { TILE } from "../workloads/levels.mjs";
import { FEEL, TICK, tickByTick } from "./engine.mjs";

/** The default preset's. Without one, bodies fall through tiles. */
const FALL_CAP = 800;

const Phaser = await load("bench/node_modules/phaser/dist/phaser.esm.min.js");

/** @type {any} */
const scene = await new Promise((ready) => {
  const config = {
    type: Phaser.HEADLESS,
    banner: false,
    audio: { noAudio: true },
    physics: { default: "arcade" },
  };
  new Phaser.Game({
    ...config,
    scene: {
      create() {
        ready(this);
      },
    },
  });
});
scene.game.loop.stop();

/** @type {(...rect: import("../workloads/levels.mjs").Rect) => any} */
const zone = (left, top, width, height) =>
  new Phaser.GameObjects.Zone(scene, left + width / 2, top + height / 2, width, height);

/**
 * @param {import("./engine.mjs").Setup} setup
 * @returns {import("./engine.mjs").Game & { swarmByLookUp: import("./engine.mjs").Game["swarm"] }}
 */
export function create({ level, actors, preset = "default" }) {
  const world = new Phaser.Physics.Arcade.World(scene, { gravity: { y: FEEL.gravity } });
  const walls = level.tiles
    ? tileLayer(level.tiles)
    : new Phaser.Physics.Arcade.StaticGroup(
        world,
        scene,
        level.rects.map((rect) => zone(...rect)),
      );
  const { body_width: width, body_height: height } = FEEL;
  const sprites = actors.map(({ x, y }) => zone(x - width / 2, y - height, width, height));
  world.enable(sprites);
  world.addCollider(sprites, walls);
  if (preset === "default") for (const { body } of sprites) body.setMaxVelocityY(FALL_CAP);

  const advance = () => {
    // A hair over a tick, so that rounding never makes its fixed step wait.
    world.update(0, 1000 * TICK + 1e-9);
    world.postUpdate();
  };

  return {
    play: tickByTick((buttons) => {
      actors.forEach((actor, index) => {
        const [{ velocity }, held] = [sprites[index].body, buttons[index] ?? 0];
        velocity.x = actor.run(held);
        if (actor.jumps(held)) velocity.y = -FEEL.jump_power;
      });
      advance();
      actors.forEach((actor, index) => {
        const sprite = sprites[index];
        actor.x = sprite.x;
        actor.y = sprite.y + height / 2;
        actor.grounded = sprite.body.blocked.down;
      });
    }),
    swarm(swarm) {
      const shots = swarm.missiles.map((missile) =>
        Object.assign(zone(missile.x - 1, missile.y - 1, 2, 2), { missile, spent: false }),
      );
      world.enable(shots);
      for (const shot of shots) shot.body.setAllowGravity(false);
      world.addCollider(shots, walls, (/** @type {any} */ shot) => {
        shot.spent = true;
      });
      return () => {
        for (const shot of shots) {
          const { missile, body } = shot;
          missile.x = shot.x;
          missile.y = shot.y;
          if (shot.spent || !swarm.steer(missile)) {
            swarm.relaunch(missile);
            body.reset(missile.x, missile.y);
            shot.spent = false;
          }
          body.setVelocity(missile.dx / TICK, missile.dy / TICK);
        }
        advance();
      };
    },
    swarmByLookUp: (swarm) => swarm.flyBy(({ x, y, dx, dy }) => walls.hasTileAtWorldXY(x + dx, y + dy)),
  };
}

/** @param {number[][]} tiles */
function tileLayer(tiles) {
  const data = tiles.map((line) => line.map((solid) => (solid ? 0 : -1)));
  const map = scene.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
  return map.createLayer(0, map.addTilesetImage("tiles", "__DEFAULT")).setCollision(0);
}
