// A 3D texture made from a 2D one. Buffer A keeps the volume's slices side by side. The sampler
// blends within a slice; blending between slices, and wrapping, are left for us to do.

const float density = 2.0; // @range(0, 10) How thick the fog is
const float scale = 0.36; // @range(0.1, 1.5) Copies of the volume in a unit of space
const bool blendSlices = true; // @tunable Off, the fog comes in slabs
const bool mirror = true; // @tunable Off, each copy meets the next at a seam
const bool showAtlas = false; // @tunable Show the texture itself

const vec3 fogLow = vec3(-2.2, 0.0, -2.2), fogHigh = vec3(2.2, 1.3, 2.2);
const int steps = 24;

// `texel` counts from the centre of the slice's first texel.
float readSlice(vec2 texel, int slice) {
    vec2 corner = vec2(side * ivec2(slice % slicesInRow, slice / slicesInRow));
    return textureLod(iChannel0, (corner + texel + 0.5) / iChannelResolution[0].xy, 0.0).r;
}

// What texture() gives for a sampler3D with linear filtering and mirrored repeat.
float readAtlas(vec3 p) {
    // Every other copy is a mirror image, so any noise joins up with itself.
    p = mirror ? 1.0 - abs(mod(p, 2.0) - 1.0) : fract(p);
    // Stay between the outermost texel centres, or the next tile would bleed in.
    vec3 texel = clamp(p * float(side) - 0.5, 0.0, float(side - 1));
    int below = int(texel.z), above = min(below + 1, side - 1);
    float between = blendSlices ? fract(texel.z) : 0.0;
    return mix(readSlice(texel.xy, below), readSlice(texel.xy, above), between);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec3 camera, ray;
    orbit(fragCoord, iResolution.xy, iMouse.xy, iTime, camera, ray);
    vec4 scene = texelFetch(iChannel1, ivec2(fragCoord), 0);

    // March the part of the ray that is in the cuboid and in front of the scene.
    vec2 span = crossBox(camera, ray, fogLow, fogHigh);
    float stepSize = (min(span.y, scene.a) - span.x) / float(steps);
    float jitter = fract(dot(fragCoord, vec2(0.7548777, 0.5698403)));
    vec3 color = vec3(0.0);
    float transmittance = 1.0;
    for (int i = 0; i < steps && stepSize > 0.0; i++) {
        vec3 p = camera + (span.x + (float(i) + jitter) * stepSize) * ray;
        vec3 drifted = scale * (p + iTime * vec3(0.15, -0.04, 0.05));
        float noise = readAtlas(drifted), height = p.y / fogHigh.y;
        float thickness = smoothstep(0.0, 1.0, 1.9 * noise + 1.2 - 1.7 * height);
        float alpha = 1.0 - exp(-density * thickness * stepSize);

        // A second lookup shades it: the fog is lit near its top, and where it thins to the sun.
        float lit = height + 1.1 * (noise - readAtlas(drifted + 0.06 * toSun));
        vec3 glow = mix(vec3(0.06, 0.14, 0.45), vec3(2.8, 1.6, 1.1), smoothstep(0.25, 1.1, lit));
        color += transmittance * alpha * glow;
        transmittance *= 1.0 - alpha;
    }
    color = pow(1.0 - exp(-color - transmittance * scene.rgb), vec3(1.0 / 2.2));

    if (showAtlas) {
        vec2 atlasSize = vec2(side * slicesInRow, side * side / slicesInRow);
        vec2 texel = (fragCoord / iResolution.x - 0.015) * atlasSize.x / 0.4;
        bool inside = texel == clamp(texel, vec2(0.0), atlasSize);
        if (inside) color = 0.5 + texelFetch(iChannel0, ivec2(texel), 0).rrr;
    }
    fragColor = vec4(color, 1.0);
}
