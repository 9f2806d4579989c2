// The score as a piano roll. Image cannot hear the Sound pass, but it can read the same notes from
// Common, and iTime keeps the two in step.

const float ticksInView = 32.0; // @range(12, 100) How much of the score shows

// A glowing bar for the note that starts at this tick. p is in heights of the picture.
vec3 drawNote(vec2 p, int pitch, float start, float ticks, float age, float tickWidth) {
    if (pitch == REST) return vec3(0.0);
    vec2 q = p - vec2(start * tickWidth, (float(pitch) - 5.0) / 54.0);
    float radius = 0.36 * tickWidth;
    float d = length(vec2(q.x - clamp(q.x, 0.0, (ticks - 1.0) * tickWidth), q.y)) - radius;

    vec3 paint = 0.52 + 0.48 * cos(vec3(0.0, 2.2, 4.0) + 1.2 - 0.1 * float(pitch));
    float ringing = age < 0.0 ? 0.0 : exp(-3.0 * age);
    float ripple = ringing * exp(-300.0 * abs(length(q) - radius - 0.12 * (1.0 - ringing)));
    float body = clamp(0.5 - d * iResolution.y, 0.0, 1.0) * (1.0 + 8.0 * ringing);
    return paint * paint * (body + ripple + (0.15 + ringing) * exp(-55.0 * max(d, 0.0)));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    // x is measured from the playhead.
    vec2 p = (fragCoord - vec2(0.3, 0.5) * iResolution.xy) / iResolution.y;
    float tickWidth = 1.78 / ticksInView, now = iTime / tickSeconds();
    float here = now + p.x / tickWidth;

    // A line for each beat, and the playhead, which pulses with the drum.
    vec3 color = vec3(0.004, 0.006, 0.02) + vec3(0.008, 0.003, 0.03) * (0.5 - p.y);
    float toBeat = abs(here - 4.0 * round(here / 4.0)) * tickWidth;
    color += 0.012 * max(1.0 - toBeat * iResolution.y, 0.0);
    float pulse = 0.1 * exp(-20.0 * abs(p.x) - mod(now, 4.0));
    color += vec3(0.3, 0.4, 0.9) * (exp(-500.0 * abs(p.x)) + pulse);

    for (int tick = int(floor(here)) - 7; tick <= int(floor(here)) + 4; tick++) {
        float start = float(tick) - now, age = -start * tickSeconds();
        color += drawNote(p, melody(tick), start, 1.4, age, tickWidth);
        color += drawNote(p, bass(tick), start, 3.8, age, tickWidth);
    }
    fragColor = vec4(pow(1.0 - exp(-color), vec3(1.0 / 2.2)), 1.0);
}
