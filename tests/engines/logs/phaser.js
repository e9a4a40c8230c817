// Runs in the browser: an ordinary Arcade sprite with acceleration, drag, a speed limit and a short hop.

window.record = async ({ blocks, buttons }) => {
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.HEADLESS,
      banner: false,
      audio: { noAudio: true },
      physics: { default: "arcade", arcade: { gravity: { y: 1300 } } },
      scene: {
        create() {
          resolve(this);
        },
      },
    });
  });
  scene.game.loop.stop();
  const player = scene.physics.add.existing(scene.add.zone(0, 0, 16, 32).setOrigin(0.5, 1));
  const { body } = player;
  body.setMaxVelocity(200, 520).setDragX(1400);
  const ground = blocks.map((rect) => scene.physics.add.existing(scene.add.zone(...rect).setOrigin(0), true));
  scene.physics.add.collider(player, ground);

  const rows = ["time,x,y,left,right,jump"];
  let held = [0, 0, 0];
  let time = 0;
  scene.physics.world.on("worldstep", (seconds) => {
    time += seconds;
    rows.push([time.toFixed(4), body.x.toFixed(2), body.y.toFixed(2), ...held].join());
  });
  for (const [left, right, jump] of buttons) {
    body.setAccelerationX((right - left) * 900);
    if (jump && !held[2] && body.blocked.down) body.setVelocityY(-480);
    if (!jump && body.velocity.y < -160) body.setVelocityY(-160);
    held = [left, right, jump];
    scene.game.headlessStep(0, 1000 / 60);
  }
  return `${rows.join("\n")}\n`;
};
