/**
 * @typedef {{x: number, y: number, width: number, height: number}} Outline
 * @typedef {{cue: number, before: number, after: number, box: Outline | null}} Scene
 * @typedef {{length: number, frames: {image: string, size: {x: number, y: number}}[] | null, scenes: Scene[] | null, subject: Outline | null}} Film
 */
{
  /** @param {string} selector @param {ParentNode} [within] */
  const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

  for (const list of all('[role=tablist]')) {
    const tabs = all('[role=tab]', list);
    /** @param {HTMLElement} chosen */
    const choose = (chosen) => {
      for (const tab of tabs) {
        tab.ariaSelected = String(tab === chosen);
        tab.tabIndex = tab === chosen ? 0 : -1;
        all('#' + tab.getAttribute('aria-controls'))[0].hidden = tab !== chosen;
      }
      document.dispatchEvent(new Event('tabchange'));
    };
    for (const [i, tab] of tabs.entries()) {
      tab.addEventListener('click', () => choose(tab));
      tab.addEventListener('keydown', (event) => {
        const to = { ArrowLeft: i - 1, ArrowRight: i + 1, Home: 0, End: -1 }[event.key];
        if (to === undefined) return;
        event.preventDefault();
        const next = tabs[(to + tabs.length) % tabs.length];
        choose(next);
        next.focus();
      });
    }
    choose(tabs[0]);
  }

  /** Scrolls only the element's own pane, so that the page stays put while the video plays. @param {HTMLElement | undefined} element */
  const reveal = (element) => {
    const pane = element?.closest('.scroll');
    if (!element || !pane) return;
    const inner = element.getBoundingClientRect();
    const outer = pane.getBoundingClientRect();
    pane.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
  };

  /** @param {HTMLElement[]} elements @param {HTMLElement | undefined} current */
  const markCurrent = (elements, current) => {
    for (const element of elements) element.ariaCurrent = element === current ? 'true' : null;
  };

  /** The browser's own controls would lie over the finding, so they are left for the full screen. @param {HTMLVideoElement} video */
  const operate = (video) => {
    const [key, enlarge, tab] = ['#play', '#enlarge', '[aria-controls=video]'].map((selector) => all(selector)[0]);
    if (!key) return;
    const toggle = () => {
      tab.click();
      if (!video.paused) video.pause();
      else video.play().catch(() => {}); // it was paused before it began
    };
    const show = () => {
      key.textContent = video.paused ? 'Play' : 'Pause';
      video.controls = document.fullscreenElement === video;
    };
    key.addEventListener('click', toggle);
    video.addEventListener('click', () => video.controls || toggle());
    enlarge.hidden = !document.fullscreenEnabled;
    enlarge.addEventListener('click', () => {
      tab.click();
      video.requestFullscreen();
    });
    for (const name of ['play', 'pause', 'fullscreenchange']) video.addEventListener(name, show);
    show();
  };

  /** Keeps the report, the steps, the pictures, the logs and the video at one moment. @param {Film} film */
  const play = (film) => {
    const video = document.querySelector('video');
    const slider = /** @type {HTMLInputElement | undefined} */ (all('.timeline input')[0]);
    const [steps, cells, sentences] = [all('.run .steps li > button'), all('.strip > div'), all('[data-steps]')];
    const logs = all('.log').map((log) => all('tr', log));
    const scenes = film.scenes ?? [];
    const frames = (film.frames ?? []).map((frame) => ({ ...frame.size, url: 'data:image/jpeg;base64,' + frame.image }));
    const percent = (/** @type {number} */ second) => (100 * second) / film.length + '%';
    const cueOf = (/** @type {HTMLElement} */ row) => Number(row.dataset.cue);
    /** A seek lands this far into a picture, since a video's clock is rounded. */
    const INSIDE = 0.01;
    let now = 0;
    let shown = NaN;
    let seeks = 0;

    /** @param {string} panel @param {number} index @param {Outline | null | undefined} box */
    const still = (panel, index, box) => {
      const [svg, image, rect] = all(`#${panel} svg, #${panel} svg > *`);
      if (!svg) return;
      const { x: width, y: height, url } = frames[index] ?? { x: 1, y: 1, url: '' };
      svg.setAttribute('viewBox', `0 0 ${width} ${height}`);
      for (const [name, value] of Object.entries({ href: url, width, height })) image.setAttribute(name, String(value));
      for (const [name, value] of Object.entries((url && box) || { width: 0 })) rect.setAttribute(name, String(value));
    };

    /** @param {number} index of a step, or -1 before the first */
    const showStep = (index) => {
      if (index === shown) return;
      shown = index;
      const scene = scenes[Math.max(0, index)];
      const sentence = sentences.find((link) => link.dataset.steps?.split(' ').includes(String(index + 1)));
      markCurrent(steps, steps[index]);
      markCurrent(cells, cells[index]);
      markCurrent(sentences, sentence);
      reveal(steps[index]?.parentElement ?? undefined);
      reveal(sentence);
      still('before', scene?.before ?? -1, scene?.box);
      still('after', scene?.after ?? 0, scene === scenes.at(-1) ? film.subject : null);
    };

    /** @param {number} second */
    const showMoment = (second) => {
      now = second;
      if (slider) slider.value = String(second);
      for (const rows of logs) {
        for (const row of rows) row.classList.toggle('ahead', cueOf(row) > second);
        const current = rows.findLast((row) => cueOf(row) <= second);
        markCurrent(rows, current);
        reveal(current);
      }
    };

    const stepAt = (/** @type {number} */ second) => scenes.findLastIndex((scene) => scene.cue <= second);

    /** @param {number} second @param {number} [step] for a run with no pictures, whose steps all have one cue */
    const seek = (second, step = stepAt(second)) => {
      seeks++;
      if (video) video.currentTime = second;
      showStep(step);
      showMoment(second);
    };
    const seekStep = (/** @type {number} */ index) => seek(scenes[index].cue + INSIDE, index);
    const seekEnd = () => seek(Math.max(0, film.length - 1), scenes.length - 1);

    for (const [i, step] of steps.entries()) {
      step.addEventListener('click', () => seekStep(i));
      step.addEventListener('keydown', (event) => {
        const to = { ArrowUp: i - 1, ArrowDown: i + 1 }[event.key];
        if (to === undefined || !steps[to]) return;
        event.preventDefault();
        steps[to].focus();
        seekStep(to);
      });
    }
    for (const sentence of sentences) {
      sentence.addEventListener('click', (event) => {
        event.preventDefault();
        const first = parseInt(sentence.dataset.steps ?? '');
        if (first) seekStep(first - 1);
        else seekEnd();
      });
    }
    for (const row of logs.flat()) all('button', row)[0].addEventListener('click', () => seek(cueOf(row) + INSIDE));
    for (const [i, cell] of cells.entries()) {
      const { cue, after } = scenes[i];
      cell.style.left = percent(cue);
      cell.style.width = `calc(${percent((scenes[i + 1]?.cue ?? film.length) - cue)} - 3px)`;
      if (frames[after]) cell.style.backgroundImage = `url("${frames[after].url}")`;
    }
    for (const row of all('.log :is(.exception, .error)')) {
      const dot = document.createElement('i');
      dot.style.left = percent(cueOf(row));
      all('.strip')[0]?.append(dot);
    }
    slider?.addEventListener('input', () => seek(slider.valueAsNumber));
    video?.addEventListener('timeupdate', () => {
      showStep(stepAt(video.currentTime));
      showMoment(video.currentTime);
    });
    document.addEventListener('tabchange', () => {
      if (!video?.checkVisibility()) video?.pause();
      showMoment(now);
    });

    // It opens on the step that the address names, or else at the end, where the symptom or the failure is.
    // Played from there with no other choice made, it starts over.
    const named = steps.findIndex((step) => '#' + step.parentElement?.id === location.hash);
    if (named < 0) seekEnd();
    else seekStep(named);
    const opening = now;
    if (video) operate(video);
    video?.addEventListener('play', () => named < 0 && seeks === 1 && Math.abs(video.currentTime - opening) < 0.3 && seek(0), { once: true });
  };

  for (const data of all('#film')) play(JSON.parse(data.textContent ?? ''));
}
