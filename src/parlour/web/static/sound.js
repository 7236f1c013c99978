// The hall's tunes, played as the terminal plays them: a square wave that dies away.

const LOUDNESS = 0.05;

/** @type {AudioContext | undefined} */
let context;

/** A browser allows sound only once it has been asked for during a tap or a key. */
export function allowSound() {
  if (!window.AudioContext) return; // as in iOS's Lockdown Mode
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

/** @param {[number, number][]} notes hertz and seconds */
export function playTune(notes) {
  if (!context) return;
  let start = context.currentTime;
  for (const [hertz, seconds] of notes) {
    const voice = new OscillatorNode(context, { type: "square", frequency: hertz });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(LOUDNESS, start);
    volume.gain.linearRampToValueAtTime(0, start + seconds);
    voice.connect(volume).connect(context.destination);
    voice.start(start);
    start += seconds;
    voice.stop(start);
  }
}
