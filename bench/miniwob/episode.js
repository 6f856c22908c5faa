/* global core, WOB_RAW_REWARD_GLOBAL */
// Added to MiniWoB's core.js. It starts one seeded episode with a long timer, and sends its reward to the benchmark.

core.EPISODE_MAX_TIME = 30 * 60 * 1000;
core.countdownTimer = () => {};

const { startEpisode, endEpisode } = core;
core.startEpisode = () => {
  core.startEpisode = startEpisode;
  startEpisode();
  Math.seedrandom(new URLSearchParams(location.search).get('seed'));
  core.startEpisodeReal();
};
core.endEpisode = (...outcome) => {
  endEpisode(...outcome);
  fetch(`/reward?raw=${WOB_RAW_REWARD_GLOBAL}`, { method: 'POST' });
};

// repro does not start again after a write, so this gives it one try at the episode.
addEventListener('pointerdown', () => fetch('/touched', { method: 'POST' }), { once: true, capture: true });
