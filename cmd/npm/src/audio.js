// Measures the loudness of a stream or a media element, and leaves what the user hears alone.

/** Levels 0 and 1 in decibels below full scale: a quiet room, and loud speech. */
const QUIET = -55, LOUD = -15;
const POLL = 1000 / 30;

/** @type {AudioContext | undefined} */ let audioContext;
let listeners = 0;
/** An element can be routed through the context only once, and then for good. @type {WeakMap<HTMLMediaElement, AudioNode>} */
const routed = new WeakMap();
/** @type {WeakMap<HTMLMediaElement, MediaStream>} */ const captured = new WeakMap();
let hasRouted = false;

/** Feeds a stream's sound to a node, through every change of its tracks.
 * @param {AudioContext} context @param {MediaStream} stream @param {AudioNode} to @returns {() => AudioNode | undefined} to be polled */
function tapStream(context, stream, to) {
  /** @type {MediaStreamTrack | undefined} */ let tapped;
  /** @type {AudioNode | undefined} */ let node;
  return () => {
    const track = stream.getAudioTracks().findLast(({ readyState }) => readyState === "live");
    if (track === tapped) return node;
    node?.disconnect();
    node = (tapped = track) && context.createMediaStreamSource(new MediaStream([track]));
    node?.connect(to);
    return node;
  };
}

/** @param {AudioContext} context @param {HTMLMediaElement & {captureStream?(): MediaStream}} media @param {AudioNode} to
 * @returns {() => AudioNode | undefined} to be polled */
function tapMedia(context, media, to) {
  if (media.captureStream) {
    const stream = captured.get(media) ?? media.captureStream();
    captured.set(media, stream);
    return tapStream(context, stream, to);
  }
  /** @type {AudioNode | undefined} */ let node;
  return () => {
    // Safari can only route the sound, which would silence it in a suspended context, or if it is another origin's.
    const isOurs = () => media.crossOrigin !== null || /^(blob|data):/.test(media.currentSrc) || media.currentSrc.startsWith(`${location.origin}/`);
    if (node || context.state !== "running" || !isOurs()) return node;
    node = routed.get(media) ?? context.createMediaElementSource(media);
    routed.set(media, node);
    hasRouted = true;
    node.connect(context.destination);
    node.connect(to);
    return node;
  };
}

/** Calls back with the level as text whenever it changes. It throws for media that the page may not read.
 * @param {MediaStream | HTMLMediaElement} source @param {(level: string) => void} onLevel @param {AbortSignal} signal */
export function followAudio(source, onLevel, signal) {
  const context = audioContext ??= new AudioContext(), analyser = context.createAnalyser(), samples = new Float32Array(analyser.fftSize);
  const stream = "getAudioTracks" in source ? source : source.srcObject instanceof MediaStream ? source.srcObject : undefined;
  const tap = stream ? tapStream(context, stream, analyser) : tapMedia(context, /** @type {HTMLMediaElement} */ (source), analyser);
  const timer = setInterval(() => {
    const isSilent = !tap() || "paused" in source && source.paused;
    analyser.getFloatTimeDomainData(samples);
    const decibels = 10 * Math.log10(isSilent ? 0 : samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
    onLevel(Math.min(Math.max((decibels - QUIET) / (LOUD - QUIET), 0), 1).toFixed(2));
  }, POLL);

  // Browsers keep a context suspended until the user has touched the page.
  const resume = () => context.resume();
  for (const type of ["pointerup", "keydown", "play"]) addEventListener(type, resume, { signal, capture: true });
  resume();
  listeners++;
  signal.onabort = () => {
    clearInterval(timer);
    tap()?.disconnect(analyser);
    if (!--listeners && !hasRouted) context.suspend();
  };
  onLevel("0");
}
