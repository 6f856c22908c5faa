/**
 * Draws a storyboard's shots on a canvas and encodes them. The types mirror storyboard.go and video.go.
 *
 * @typedef {{x: number, y: number, width: number, height: number}} FilmBox
 * @typedef {{frame: number, ms: number, badge: string, caption: string, tone: string, pointer?: {x: number, y: number},
 *   ripple?: number, box?: FilmBox, card?: [string, string][], key?: boolean, previewMS?: number}} FilmShot
 * @typedef {{width: number, height: number, frames: {image: string, size: {x: number, y: number}}[], shots: FilmShot[]}} FilmBoard
 * @param {{board: FilmBoard, codecs: {name: string, id: string}[]}} job
 */
async function film({ board, codecs }) {
  const BAR = 56;
  const STAGE = { minWidth: 640, maxWidth: 1280, maxHeight: 900 };
  const PREVIEW = { width: 720, height: 640 };
  const BITS_A_PICTURE = 400_000;
  const INK = '#14181f';
  /** @type {Record<string, string>} */
  const TONES = { step: '#2f6feb', failed: '#b26a00', reproduced: '#d1242f', not_reproduced: '#1a7f37', inconclusive: '#b26a00' };

  const even = (/** @type {number} */ n) => Math.ceil(n / 2) * 2;
  const zoom = Math.min(1, STAGE.maxWidth / board.width, STAGE.maxHeight / board.height);
  const width = even(Math.max(STAGE.minWidth, board.width * zoom));
  const height = even(board.height * zoom + BAR);
  const left = Math.floor((width - board.width * zoom) / 2);
  const canvas = new OffscreenCanvas(width, height);
  const pen = penOf(canvas);

  /** @param {OffscreenCanvas} surface */
  function penOf(surface) {
    // Reading often keeps the canvas off the GPU, which on a server is emulated and slow.
    return /** @type {OffscreenCanvasRenderingContext2D} */ (surface.getContext('2d', { alpha: false, willReadFrequently: true }));
  }

  /** @param {string} colour @param {number} x @param {number} y @param {number} w @param {number} h @param {number} radius */
  function panel(colour, x, y, w, h, radius) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, w, h, radius);
    pen.fill();
  }

  /** @param {number} size @param {number} weight */
  function font(size, weight) {
    pen.font = `${weight} ${size}px system-ui, sans-serif`;
    pen.textBaseline = 'middle';
  }

  /**
   * Breaks text into at most `most` lines in the current font, at a space where there is one.
   * @param {string} text @param {number} room @param {number} most
   */
  function wrap(text, room, most) {
    /** @type {string[]} */
    const lines = [];
    let rest = [...text.replace(/\s+/g, ' ').trim().slice(0, 600)];
    while (rest.length && lines.length < most) {
      let fits = rest.length;
      for (let needs; fits > 1 && (needs = pen.measureText(rest.slice(0, fits).join('')).width) > room; ) {
        fits = Math.max(1, Math.min(fits - 1, Math.floor((fits * room) / needs)));
      }
      const last = lines.length === most - 1;
      const space = rest.lastIndexOf(' ', fits);
      if (fits < rest.length && !last && space > fits / 2) fits = space + 1;
      lines.push(last && fits < rest.length ? `${rest.slice(0, fits - 1).join('')}…` : rest.slice(0, fits).join(''));
      rest = rest.slice(fits);
    }
    return lines;
  }

  /** @param {FilmShot} shot */
  function drawBar(shot) {
    panel(INK, 0, 0, width, BAR, 0);
    font(18, 700);
    const badge = pen.measureText(shot.badge).width + 24;
    panel(TONES[shot.tone] ?? TONES.inconclusive, 12, 12, badge, BAR - 24, 6);
    pen.fillStyle = '#fff';
    pen.fillText(shot.badge, 24, BAR / 2 + 1);
    const room = width - badge - 38;
    font(22, 500);
    if (pen.measureText(shot.caption).width > room) font(17, 500);
    wrap(shot.caption, room, 2).forEach((line, i, lines) => pen.fillText(line, badge + 26, BAR / 2 + 1 + (i - (lines.length - 1) / 2) * 22));
  }

  /** @param {FilmBox} box @param {string} colour */
  function drawBox(box, colour) {
    pen.beginPath();
    pen.roundRect(box.x - 4, box.y - 4, box.width + 8, box.height + 8, 5);
    outline('#ffffffcc', 6);
    outline(colour, 3);
  }

  /** @param {string} colour @param {number} thickness */
  function outline(colour, thickness) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness, lineJoin: 'round' }).stroke();
  }

  /** @param {{x: number, y: number}} at @param {number} ripple */
  function drawPointer({ x, y }, ripple) {
    if (ripple) {
      pen.beginPath();
      pen.arc(x, y, 8 + 22 * ripple, 0, 2 * Math.PI);
      pen.fillStyle = `rgb(255 184 0 / ${0.75 - 0.45 * ripple})`;
      pen.fill();
      outline('#e08a00', 2);
    }
    pen.beginPath();
    for (const [dx, dy] of [[0, 0], [0, 22], [5.5, 17], [9.5, 26], [13.5, 24], [9.5, 15.5], [16.5, 15.5]]) pen.lineTo(x + dx, y + dy);
    pen.closePath();
    outline('#fff', 3.5);
    pen.fillStyle = INK;
    pen.fill();
  }

  /** @param {FilmShot} shot @param {[string, string][]} card */
  function drawCard(shot, card) {
    const [margin, padding, label, leading] = [20, 20, 116, 28];
    const wide = Math.min(width - 2 * margin, 960);
    font(20, 500);
    const rows = card.flatMap(([name, text]) => wrap(text, wide - label - 2 * padding, 2).map((line, i) => [i ? '' : name, line]));
    if (!rows.length) return;
    const tall = rows.length * leading + 2 * padding;
    // The card goes where the subject is not.
    const subjectIsLow = shot.box && (shot.box.y + shot.box.height / 2) * zoom > (height - BAR) / 2;
    const [x, y] = [(width - wide) / 2, subjectIsLow ? BAR + margin : height - tall - margin];
    panel(TONES[shot.tone] ?? TONES.inconclusive, x - 2, y - 2, wide + 4, tall + 4, 12);
    panel(INK, x, y, wide, tall, 10);
    rows.forEach(([name, line], i) => {
      const middle = y + padding + (i + 0.5) * leading;
      pen.fillStyle = '#9aa7b8';
      pen.fillText(name, x + padding, middle);
      pen.fillStyle = '#fff';
      pen.fillText(line, x + padding + label, middle);
    });
  }

  /** @param {FilmShot} shot @param {ImageBitmap} page */
  function draw(shot, page) {
    panel('#2a303b', 0, BAR, width, height, 0);
    pen.setTransform(zoom, 0, 0, zoom, left, BAR);
    const { size } = board.frames[shot.frame];
    pen.drawImage(page, 0, 0, size.x, size.y);
    if (shot.box) drawBox(shot.box, TONES[shot.tone] ?? TONES.inconclusive);
    if (shot.pointer) drawPointer(shot.pointer, shot.ripple ?? 0);
    pen.resetTransform();
    drawBar(shot);
    if (shot.card) drawCard(shot, shot.card);
  }

  /** @param {Uint8Array} bytes */
  function base64(bytes) {
    let text = '';
    for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode.apply(null, /** @type {any} */ (bytes.subarray(i, i + 8192)));
    return btoa(text);
  }

  /** @param {string} jpeg */
  function decode(jpeg) {
    const text = atob(jpeg);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
    return createImageBitmap(new Blob([bytes]));
  }

  /** Scales down what the canvas shows now, for the preview. @param {number} ms */
  async function still(ms) {
    const scale = Math.min(1, PREVIEW.width / width, PREVIEW.height / height);
    const small = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
    penOf(small).drawImage(canvas, 0, 0, small.width, small.height);
    return { ms, data: base64(new Uint8Array(await (await small.convertToBlob()).arrayBuffer())) };
  }

  async function chooseCodec() {
    for (const codec of codecs) {
      /** @type {VideoEncoderConfig} */
      const config = { codec: codec.id, width, height, framerate: 10, bitrate: 10 * BITS_A_PICTURE, hardwareAcceleration: 'prefer-software' };
      if ((await VideoEncoder.isConfigSupported(config)).supported) return { codec, config };
    }
    throw new Error(`this browser cannot encode ${codecs.map(({ name }) => name).join(' or ')}`);
  }

  const { codec, config } = await chooseCodec();
  /** @type {{data: string, ms: number, key: boolean}[]} */
  const samples = [];
  /** @type {VideoDecoderConfig | undefined} */
  let format;
  /** @type {DOMException | undefined} */
  let failure;
  // The encoder is told of an even ten pictures a second, so that each gets the same share of the bit rate.
  // The real durations go only into the MP4's index.
  const TICK = 100_000;
  const encoder = new VideoEncoder({
    output(chunk, metadata) {
      const bytes = new Uint8Array(chunk.byteLength);
      chunk.copyTo(bytes);
      samples.push({ data: base64(bytes), ms: board.shots[chunk.timestamp / TICK].ms, key: chunk.type === 'key' });
      format ??= metadata?.decoderConfig;
    },
    error: (error) => (failure = error),
  });
  encoder.configure(config);

  const stills = [];
  let page = { index: 0, bitmap: await decode(board.frames[0].image) };
  for (const [i, shot] of board.shots.entries()) {
    if (page.index !== shot.frame) {
      page.bitmap.close();
      page = { index: shot.frame, bitmap: await decode(board.frames[shot.frame].image) };
    }
    draw(shot, page.bitmap);
    if (failure) throw failure;
    const picture = new VideoFrame(canvas, { timestamp: i * TICK, duration: TICK });
    encoder.encode(picture, { keyFrame: shot.key });
    picture.close();
    if (shot.previewMS) stills.push(still(shot.previewMS));
    if (encoder.encodeQueueSize > 8) await new Promise((resolve) => encoder.addEventListener('dequeue', resolve, { once: true }));
  }
  await encoder.flush();
  encoder.close();
  const description = base64(new Uint8Array(/** @type {ArrayBuffer} */ (format?.description ?? [])));
  return { codec, width, height, colorSpace: format?.colorSpace, description, samples, stills: await Promise.all(stills) };
}
