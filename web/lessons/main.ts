// Starts a lesson's experiments. If they cannot load, each says so, and the text can still be read.

const places = [...document.querySelectorAll<HTMLElement>("[data-experiment]")];

import("./mount")
  .then(({ mount }) => mount(places))
  .catch((error) => {
    for (const place of places) place.textContent = `This experiment could not start. ${error}`;
  });
