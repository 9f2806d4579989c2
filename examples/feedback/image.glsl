// The picture of the simulation in Buffer A: a tiled pool, seen through its waves.

const float refraction = 0.05; // @range(0, 0.2) How far a slope bends the view

vec3 mosaic(vec2 p) {
    vec2 tile = floor(14.0 * p), fromCentre = abs(fract(14.0 * p) - 0.5);
    float shade = 0.5 + 0.5 * sin(dot(tile, vec2(2.1, 3.7)) + 3.0 * sin(tile.x * tile.y));
    vec3 glaze = mix(vec3(0.0, 0.2, 0.42), vec3(0.02, 0.42, 0.55), shade);
    float grout = smoothstep(0.42, 0.49, max(fromCentre.x, fromCentre.y));
    return mix(glaze, vec3(0.2, 0.55, 0.62), grout);
}

vec4 waterAt(vec2 pixel) {
    vec2 cell = clamp(pixel / iResolution.xy, 0.0, 1.0) * gridSize(iResolution.xy);
    return texture(iChannel0, cell / iResolution.xy);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (fragCoord - 0.5 * iResolution.xy) / iResolution.y;
    vec2 slope = waterAt(fragCoord).zw;
    vec3 color = mosaic(p - refraction * slope);

    // A crest is a lens, which gathers the sunlight on the floor a little way off.
    float crest = waterAt(fragCoord + iResolution.y * vec2(-0.012, 0.016)).x;
    color *= exp(1.2 * clamp(crest, -1.0, 1.0));
    color *= 1.0 - 0.55 * length(p - vec2(-0.25, 0.15));

    // Slopes that face the sun glint.
    vec3 normal = normalize(vec3(-slope, 1.0)), glinting = normalize(vec3(-0.17, 0.22, 1.0));
    color += vec3(1.0, 0.95, 0.8) * pow(max(dot(normal, glinting), 0.0), 160.0);
    fragColor = vec4(pow(max(color, 0.0), vec3(1.0 / 2.2)), 1.0);
}
