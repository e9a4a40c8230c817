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
  const blocks = trial.blocks.map(({ rect }) =>
    scene.physics.add.existing(scene.add.zone(...rect).setOrigin(0), true),
  );
  const player = scene.physics.add.existing(scene.add.zone(0, 0, ...trial.body).setOrigin(0.5, 1));
  scene.physics.add.collider(player, blocks);
  const frames = (count, rate = trial.tick_rate) => {
    for (let frame = 0; frame < count; frame++) scene.game.headlessStep(0, 1000 / rate);
    return [player.x, player.y];
  };
  return { scene, player, frames, controller: new Controller(player, controls) };
};

/** Where the feet are after each of the trial's ticks, on a display with this many frames a second. */
window.playTrial = async (trial, frameRate) => {
  const path = [];
  const next = () => trial.ticks[Math.min(path.length, trial.ticks.length - 1)];
  const { scene, player, frames, controller } = await startTrial(trial, next);
  // The controller sets each step's speed at the end of the step before, so the first step only finds the floor.
  const { world } = scene.physics;
  const [drive] = world.listeners("worldstep");
  let started = false;
  world.off("worldstep").on("worldstep", (seconds) => {
    if (started) path.push([player.body.x + player.body.width / 2, player.body.bottom]);
    started = true;
    if (next().hit) controller.knockBack(...next().hit);
    drive.call(controller, seconds);
  });
  while (path.length < trial.ticks.length) frames(1, frameRate);
  scene.game.destroy(true);
  frames(1);
  return path;
};
