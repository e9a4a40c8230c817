// Runs in the browser: a Phaser game whose frames the test steps.

/** Starts a game with the trial's blocks, and a player with its exported controller. */
window.startTrial = async (trial, controls) => {
  const { Controller } = await import(
    URL.createObjectURL(new Blob([trial.phaser], { type: "text/javascript" }))
  );
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.HEADLESS,
      banner: false,
      audio: { noAudio: true },
      // The world's own gravity must make no difference.
      physics: { default: "arcade", arcade: { fps: trial.tick_rate, gravity: { y: 300 } } },
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  scene.game.loop.stop();
  const bodies = trial.tile ? [] : trial.blocks.map((block) => blockBody(scene, block));
  const platform = bodies.find(({ body }) => body.moves);
  const ground = trial.tile
    ? tileLayer(scene, trial)
    : scene.physics.add.staticGroup(bodies.filter((block) => block !== platform));
  const player = scene.physics.add.existing(scene.add.zone(0, 0, ...trial.body).setOrigin(0.5, 1));
  const collider = scene.physics.add.collider(player, ground);
  if (platform) scene.physics.add.collider(platform, player);
  const frames = (count, rate = trial.tick_rate) => {
    for (let frame = 0; frame < count; frame++) scene.game.headlessStep(0, 1000 / rate);
    return [player.x, player.y];
  };
  return { scene, player, platform, collider, frames, controller: new Controller(player, controls) };
};

function blockBody(scene, { kind, rect, path }) {
  const block = scene.physics.add.existing(scene.add.zone(...rect).setOrigin(0), !path);
  if (path) block.body.setAllowGravity(false).setImmovable(true);
  if (kind === "one_way")
    Object.assign(block.body.checkCollision, { down: false, left: false, right: false });
  return block;
}

function tileLayer(scene, { tile, corner, cells }) {
  const map = scene.make.tilemap({ tileWidth: tile, tileHeight: tile, width: 16, height: 16 });
  const layer = map.createBlankLayer("ground", map.addTilesetImage("__DEFAULT"), ...corner);
  for (const { x, y, one_way } of cells)
    layer.putTileAt(0, x, y).setCollision(!one_way, !one_way, true, !one_way);
  return layer;
}

/** Where the feet are after each of the trial's ticks, on a display with this many frames a second. */
window.playTrial = async (trial, frameRate) => {
  const path = [];
  let tick = 0;
  const next = () => trial.ticks[tick];
  const { scene, player, platform, frames, controller } = await startTrial(trial, next);
  const { body } = player;
  const { world } = scene.physics;
  let offset = [0, 0];
  const steerPlatform = () => {
    platform.body.setVelocity(...next().platform.map((to, axis) => (to - offset[axis]) * trial.tick_rate));
    offset = next().platform;
  };
  // The controller sets each step's speed at the end of the step before, so the first step only finds the floor.
  const [drive] = world.listeners("worldstep");
  let steps = 0;
  let isFirstOfFrame;
  world.off("worldstep").on("worldstep", (seconds) => {
    tick = Math.min(steps, trial.ticks.length - 1);
    const { hit, launch } = next();
    if (hit) controller.knockBack(...hit);
    if (launch && trial.sets_velocity) body.setVelocityY(-launch);
    else if (launch) controller.launch(launch);
    drive.call(controller, seconds);
    // A game turns a platform in its update, which the controller cannot foresee.
    if (platform) steerPlatform();
    // Arcade clears its flags only for the first step of a frame.
    const onFloor = isFirstOfFrame && !launch ? body.onFloor() : null;
    if (steps++ > 0) path.push([body.x + body.width / 2, body.bottom, controller.grounded, onFloor]);
    isFirstOfFrame = false;
  });
  while (path.length < trial.ticks.length) {
    isFirstOfFrame = true;
    frames(1, frameRate);
  }
  scene.game.destroy(true);
  frames(1);
  return path;
};
