/**
 * Plays an MP4 in a video element, then seeks to each time and reads the colour in the middle of the picture.
 * @param {{video: string, times: number[]}} job
 */
async function play({ video, times }) {
  const player = Object.assign(document.createElement('video'), { muted: true, src: `data:video/mp4;base64,${video}` });
  /** @param {string} event */
  const next = (event) => new Promise((resolve, reject) => {
    player.addEventListener(event, resolve, { once: true });
    setTimeout(() => reject(new Error(`no ${event} event at ${player.currentTime} s`)), 20_000);
    player.onerror = () => reject(new Error(player.error?.message));
  });
  const shownSecond = () => {
    const frame = new VideoFrame(player);
    const { timestamp } = frame;
    frame.close();
    return timestamp / 1e6;
  };
  document.body.append(player);
  await next('loadeddata');
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(3, 3).getContext('2d'));
  const colours = [];
  for (const time of times) {
    player.currentTime = time;
    await next('seeked');
    // The picture can lag the event, and requestVideoFrameCallback does not always fire for a paused video.
    for (let tries = 0; tries < 500 && Math.abs(shownSecond() - time) > 0.05; tries++) await new Promise((resolve) => setTimeout(resolve, 20));
    pen.drawImage(player, player.videoWidth / 2, player.videoHeight / 2, 3, 3, 0, 0, 3, 3);
    colours.push([...pen.getImageData(1, 1, 1, 1).data]);
  }
  player.currentTime = player.duration - 0.2;
  await Promise.all([player.play(), next('ended')]);
  return { seconds: player.duration, width: player.videoWidth, colours };
}
