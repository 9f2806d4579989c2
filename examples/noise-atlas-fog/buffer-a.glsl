// The atlas. Noise is costly, so it is worked out once for each texel here, rather than at every
// step of every ray. A buffer holds floats, so the values keep their sign and their precision.

float perlin(vec3 p) {
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = floor(p) + vec3(i & 1, i >> 1 & 1, i >> 2);
        vec3 weight = smoothstep(0.0, 1.0, 1.0 - abs(p - corner));
        sum += weight.x * weight.y * weight.z * dot(random(corner), p - corner);
    }
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    // Which slice this texel is in, and where in that slice.
    ivec2 texel = ivec2(fragCoord), tile = texel / side;
    int slice = tile.x + slicesInRow * tile.y;
    if (tile.x >= slicesInRow || slice >= side) discard; // On the site, a buffer fills the canvas.

    vec3 p = (vec3(texel % side, slice) + 0.5) / float(side);
    fragColor = vec4(perlin(3.0 * p) + 0.5 * perlin(6.0 * p + 7.0) + 0.3 * perlin(12.0 * p + 3.0));
}
