// Music arrives as a texture of 512 by 2, new every frame. The first row is the spectrum: how loud
// each pitch is, from 0 to about 11 kHz. The second is the waveform, with silence at 0.5.

const int rays = 48; // @range(8, 128) Bands of the spectrum on each side
const float gain = 1.0; // @range(0.2, 2) How far the rays reach
const float pulse = 0.05; // @range(0, 0.15) How much the bass swells the ring

const float pi = 3.14159265;

// The ear hears pitch in ratios, so spread 0 to 1 evenly over the octaves from 45 Hz up.
float loudness(float pitch) {
    return textureLod(iChannel0, vec2(exp2(7.5 * pitch - 8.0), 0.25), 0.0).x;
}

float waveform(float x) {
    return 2.0 * textureLod(iChannel0, vec2(x, 0.75), 0.0).x - 1.0;
}

vec3 palette(float x) {
    vec3 color = 0.52 + 0.48 * cos(vec3(0.0, 2.2, 4.0) + 4.2 * x - 1.0);
    return color * color;
}

// A bright line inside a faint halo.
float neon(float d) {
    return exp(-400.0 * d) + 0.1 * exp(-40.0 * d);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (fragCoord - 0.5 * iResolution.xy) / iResolution.y;
    float r = length(p), around = atan(abs(p.x), -p.y) / pi; // 0 at the bottom, 1 at the top.

    // One number from the low end of the spectrum is enough to make a picture dance.
    float bass = smoothstep(0.6, 1.0, loudness(0.05));
    float radius = 0.17 + pulse * bass;
    vec3 color = vec3(0.003, 0.004, 0.015) + vec3(0.1, 0.02, 0.25) * (0.4 + bass) * exp(-5.0 * r);

    // A ray for each band, as long as that band is loud.
    float band = (min(floor(around * float(rays)), float(rays - 1)) + 0.5) / float(rays);
    float level = loudness(band), start = radius + 0.04;
    float reach = start + 0.02 + 0.21 * gain * level * level;
    vec2 fromRay = vec2((around - band) * pi * r, r - clamp(r, start, reach));
    float d = length(fromRay) - 0.2 / float(rays);
    color += palette(band) * clamp(0.5 - d * iResolution.y, 0.0, 1.0) * (1.0 + 3.0 * level);
    color += palette(around) * 0.12 * exp(-14.0 * abs(r - start));

    // The waveform, bent into a ring and also drawn out to both sides.
    float ring = abs(r - radius + 0.02 - 0.05 * waveform(around));
    color += vec3(0.6, 0.8, 1.0) * 1.7 * neon(ring);
    float line = abs(p.y - 0.25 * waveform(fragCoord.x / iResolution.x));
    color += palette(0.9 - abs(p.x)) * smoothstep(0.35, 0.6, r) * neon(line);

    fragColor = vec4(pow(1.0 - exp(-color), vec3(1.0 / 2.2)), 1.0);
}
