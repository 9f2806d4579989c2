// Cube A is a picture of every direction: six square faces around the viewer. This function is
// given the direction of each texel, so it need not know which face it is on.

const vec3 toSun = normalize(vec3(-0.42, 0.075, 1.0));

// Waves bent by waves, each layer finer than the last.
float wisps(vec2 p) {
    float sum = 0.0;
    for (float weight = 0.5; weight > 0.02; weight *= 0.58) {
        p += 0.4 * sin(p.yx + 1.7);
        sum += weight * sin(p.x) * sin(p.y);
        p *= mat2(1.6, 1.2, -1.2, 1.6);
    }
    return sum;
}

void mainCubemap(out vec4 fragColor, in vec2 fragCoord, in vec3 rayOri, in vec3 rayDir) {
    // Six million texels are too many to paint every frame, and a discarded one keeps what it had.
    // The cube has two copies that take turns, so both of the first two frames paint.
    if (iFrame > 1) discard;

    float height = abs(rayDir.y), fromSun = distance(vec3(rayDir.x, height, rayDir.z), toSun);
    vec3 color = mix(vec3(0.02, 0.08, 0.3), vec3(0.45, 0.25, 0.42), exp(-4.0 * height));
    color += vec3(1.6, 0.45, 0.08) * exp(-11.0 * height - 1.1 * fromSun);
    color += vec3(2.0, 0.9, 0.25) * exp(-9.0 * fromSun);

    // The faces hold floats, so the sun can be far brighter than white.
    color += vec3(30.0, 18.0, 7.0) * (1.0 - smoothstep(0.026, 0.03, fromSun));

    if (rayDir.y > 0.0) {
        // A flat layer of cloud, lit from below where it is thin.
        float cloud = wisps(vec2(1.5, 2.6) * rayDir.xz / (height + 0.12));
        vec3 lit = vec3(0.9, 0.3, 0.28) + vec3(3.0, 1.0, 0.15) * exp(-2.5 * fromSun);
        vec3 shade = mix(lit, vec3(0.16, 0.08, 0.2), smoothstep(0.15, 0.7, cloud));
        color = mix(color, shade, smoothstep(0.0, 0.5, cloud) * smoothstep(0.03, 0.2, height));
    } else {
        // Below the horizon, a calm sea mirrors the clear sky.
        color *= vec3(0.08, 0.14, 0.2) + 0.6 * exp(-9.0 * height);
    }
    fragColor = vec4(color, 1.0);
}
