{
  const video = document.querySelector('video');
  const steps = [...document.querySelectorAll('button[data-cue]')];
  const cues = steps.map((step) => Number(step.getAttribute('data-cue')));
  if (video) {
    for (const [i, step] of steps.entries()) {
      step.addEventListener('click', () => {
        video.currentTime = cues[i] + 0.01;
        video.scrollIntoView({ block: 'nearest' });
        video.play().catch(() => {});
      });
    }
    video.addEventListener('timeupdate', () => {
      const current = steps[cues.findLastIndex((cue) => cue <= video.currentTime)];
      for (const step of steps) step.ariaCurrent = step === current ? 'step' : null;
    });
  }
}
