// mainSound gives the position of the left and right speakers, from -1 to 1, 44,100 times a second.
// It remembers nothing, so each sample looks back through the score for notes that still ring.

const float brightness = 1.2; // @range(0, 4) How many overtones a note starts with
const float echo = 0.4; // @range(0, 0.8) How loudly it comes back

const float tau = 6.2831853;

// A note is a wave times an envelope. Shaking the wave's phase with a second one adds overtones.
float pluck(int pitch, float age, float decay) {
    if (pitch == REST) return 0.0;
    float phase = tau * fract(220.0 * exp2(float(pitch) / 12.0) * age); // An octave doubles it.
    float envelope = min(age / 0.004, 1.0) * exp(-decay * age); // A sudden start would click.
    return envelope * sin(phase + brightness * exp(-6.0 * age) * sin(2.0 * phase));
}

// A drum is a tone that falls quickly, and a cymbal is noise that dies quickly.
float kick(float age) {
    return sin(tau * (48.0 * age - 3.0 * exp(-35.0 * age) + 3.0)) * exp(-12.0 * age);
}

float cymbal(int samp, float age) {
    uint n = uint(samp) * 0x9E3779B1u;
    return float(int((n ^ n >> 15) * 0x846CA68Bu)) / 2147483648.0 * exp(-60.0 * age);
}

vec2 mainSound(int samp, float time) {
    // As time grows, a float gets too coarse for sound. The whole number samp stays exact.
    int samplesInTick = int(round(tickSeconds() * iSampleRate));
    int now = samp / samplesInTick;

    vec2 sum = vec2(0.0);
    for (int tick = now; tick > now - 12 && tick >= 0; tick--) {
        float age = float(samp - tick * samplesInTick) / iSampleRate;
        float fade = smoothstep(0.0, 3.0, 12.0 - age / tickSeconds()); // Before it is forgotten.

        vec2 voices = vec2(0.2 * pluck(melody(tick), age, 5.0));
        voices += 0.24 * pluck(bass(tick), age, 2.5);
        // An echo is the same tune, later and quieter: first on the left, then on the right.
        if (tick >= 3) voices.x += 0.2 * echo * pluck(melody(tick - 3), age, 5.0);
        if (tick >= 6) voices.y += 0.15 * echo * pluck(melody(tick - 6), age, 5.0);
        if (tick % 4 == 0) voices += 0.3 * kick(age);
        if (tick % 4 == 2) voices += 0.07 * cymbal(samp, age);
        sum += fade * voices;
    }
    return 0.85 * sum;
}
