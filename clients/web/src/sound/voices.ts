/** The battle's sounds, made from noise and plain tones. */

// A tone slides from one pitch to another.
const TONES = {
  laser: { from: 1800, to: 300, attack: 0.005, seconds: 0.3, loudness: 0.15 },
  aircraft: { from: 95, to: 70, attack: 0.4, seconds: 1.4, loudness: 0.1 },
};
// A report is a rush of noise under a falling filter, over a thump that falls in pitch.
const REPORTS = {
  gun: { cutoff: 2400, thump: 85, seconds: 1.3, loudness: 0.6 },
  cannon: { cutoff: 3600, thump: 140, seconds: 0.6, loudness: 0.45 },
  mortar: { cutoff: 900, thump: 220, seconds: 0.35, loudness: 0.45 },
  rocket: { cutoff: 5000, thump: 45, seconds: 1.1, loudness: 0.4 },
  bullet: { cutoff: 5200, thump: 190, seconds: 0.09, loudness: 0.35 },
  rifle: { cutoff: 6500, thump: 170, seconds: 0.35, loudness: 0.45 },
  suppressed: { cutoff: 1300, thump: 150, seconds: 0.12, loudness: 0.22 },
  subsonic: { cutoff: 700, thump: 120, seconds: 0.09, loudness: 0.14 },
  crack: { cutoff: 14000, thump: 900, seconds: 0.05, loudness: 0.45 },
  action: { cutoff: 9000, thump: 1400, seconds: 0.04, loudness: 0.12 },
  burst: { cutoff: 6000, thump: 60, seconds: 1.6, loudness: 0.7 },
};
const ALARM_PITCHES = [960, 720, 960, 720];
const ALARM_NOTE_S = 0.13;
const BULLETS = 6;
const BULLET_GAP_S = 0.075;
const NOISE_S = 3;
const SILENT = 0.001;

export type Voice = keyof typeof REPORTS | "machine-gun" | keyof typeof TONES | "alarm";

let noise: AudioBuffer | undefined;

/** Schedules the sound, and returns the time at which it is over. */
export function sing(voice: Voice, remoteness: number, output: AudioNode, start: number): number {
  if (voice === "alarm") return alarm(output, start);
  if (voice === "laser" || voice === "aircraft") return tone(TONES[voice], output, start);
  if (voice === "machine-gun") {
    const shots = Array.from({ length: BULLETS }, (_, shot) => start + shot * BULLET_GAP_S);
    return Math.max(...shots.map((at) => sing("bullet", remoteness, output, at)));
  }
  const { context } = output;
  const { cutoff, thump, seconds, loudness } = REPORTS[voice];
  // Air takes the edge off a far sound, and the ground draws it out.
  const end = start + seconds * (1 + remoteness * 0.7);
  const peak = loudness * (1 - remoteness * 0.55);
  const gain = envelope(output, start, 0.004 + remoteness * 0.05, peak, end);

  noise ??= whiteNoise(context);
  const rush = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
  const filter = new BiquadFilterNode(context, { type: "lowpass" });
  filter.frequency.setValueAtTime(Math.max(260, cutoff * 0.08 ** remoteness), start);
  filter.frequency.exponentialRampToValueAtTime(90, end);
  rush.connect(filter).connect(gain);
  rush.start(start, Math.random() * NOISE_S);
  rush.stop(end);

  const body = new OscillatorNode(context, { type: "triangle" });
  body.frequency.setValueAtTime(thump * (0.9 + Math.random() * 0.2), start);
  body.frequency.exponentialRampToValueAtTime(thump / 3, end);
  body.connect(envelope(gain, start, 0.005, 0.8, (start + end) / 2));
  body.start(start);
  body.stop(end);
  return end;
}

function tone(figures: typeof TONES.laser, output: AudioNode, start: number): number {
  const { from, to, attack, seconds, loudness } = figures;
  const end = start + seconds;
  const source = new OscillatorNode(output.context, { type: "sawtooth" });
  source.frequency.setValueAtTime(from, start);
  source.frequency.exponentialRampToValueAtTime(to, end);
  source.connect(envelope(output, start, attack, loudness, end));
  source.start(start);
  source.stop(end);
  return end;
}

function alarm(output: AudioNode, start: number): number {
  const end = start + ALARM_PITCHES.length * ALARM_NOTE_S;
  const horn = new OscillatorNode(output.context, { type: "triangle" });
  for (const [note, pitch] of ALARM_PITCHES.entries()) {
    const from = start + note * ALARM_NOTE_S;
    horn.frequency.setValueAtTime(pitch, from);
    horn.connect(envelope(output, from, 0.01, 0.3, from + ALARM_NOTE_S * 2));
  }
  horn.start(start);
  horn.stop(end + ALARM_NOTE_S);
  return end;
}

function envelope(output: AudioNode, start: number, attack: number, peak: number, end: number) {
  const node = new GainNode(output.context, { gain: 0 });
  node.gain.setValueAtTime(0, start);
  node.gain.linearRampToValueAtTime(peak, start + attack);
  node.gain.exponentialRampToValueAtTime(SILENT, end);
  node.connect(output);
  return node;
}

function whiteNoise(context: BaseAudioContext): AudioBuffer {
  const buffer = context.createBuffer(1, context.sampleRate * NOISE_S, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  return buffer;
}
