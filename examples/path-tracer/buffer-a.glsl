// Path tracing. Follow a ray as it bounces at random until it reaches the sky: that is one guess at
// the pixel's light. This buffer keeps the mean of the guesses in rgb, and their number in a.

const int bounces = 6; // @range(1, 12) The most surfaces that a path may meet
const float roughness = 0.15; // @range(0, 1) Of the gold ball
const float aperture = 0.06; // @range(0, 0.3) A wider lens blurs what is out of focus
const int pathsPerFrame = 2; // @range(1, 32) More is slower, and clears in fewer frames

const int GLASS = 0, GOLD = 1, ballCount = 7;
const vec4 balls[] = vec4[]( // The centre and the radius.
    vec4(0.0, 0.7, -0.5, 0.7), vec4(1.55, 0.9, 0.7, 0.9), vec4(-1.5, 0.8, 0.6, 0.8),
    vec4(-1.15, 0.28, -1.2, 0.28), vec4(1.2, 0.33, -1.1, 0.33), vec4(-0.1, 0.6, 3.2, 0.6),
    vec4(-3.3, 0.45, 2.4, 0.45));
const vec3 colors[] = vec3[](
    vec3(0.96, 1.0, 1.0), vec3(1.0, 0.68, 0.25), vec3(0.85, 0.08, 0.05),
    vec3(0.85), vec3(0.02, 0.35, 0.5), vec3(0.9, 0.4, 0.03),
    vec3(0.02, 0.35, 0.5));

uint seed;

vec2 random() {
    seed = seed * 1664525u + 1013904223u;
    return vec2((seed ^ seed >> 16) * uvec2(0x7FEB352Du, 0x846CA68Bu) >> 8) / 16777216.0;
}

// Two numbers from 0 to 1 pick a point of the unit sphere.
vec3 direction(vec2 luck) {
    float y = 2.0 * luck.x - 1.0, angle = 6.28318 * luck.y;
    return vec3(sqrt(1.0 - y * y) * vec2(cos(angle), sin(angle)), y);
}

// The only light. A broad one is easy to find by chance, so the grain clears quickly.
vec3 sky(vec3 ray) {
    float lamp = smoothstep(0.55, 0.85, dot(ray, normalize(vec3(-0.8, 0.6, 0.05))));
    return vec3(0.1, 0.16, 0.3) + vec3(4.2, 3.4, 2.5) * lamp;
}

vec3 followPath(vec3 p, vec3 ray, vec2 luck) {
    vec3 throughput = vec3(1.0); // How much of the light that we find will survive the way back.
    for (int bounce = 0; bounce <= bounces; bounce++) {
        // Find the nearest surface. A floor and spheres need no march: each has a formula.
        float t = ray.y < 0.0 ? -p.y / ray.y : 1e9;
        int hit = -1;
        for (int i = 0; i < ballCount; i++) {
            vec3 toCentre = balls[i].xyz - p;
            float middle = dot(toCentre, ray);
            float square = middle * middle - dot(toCentre, toCentre) + balls[i].w * balls[i].w;
            float halfChord = sqrt(max(square, 0.0));
            float reach = middle - halfChord > 0.001 ? middle - halfChord : middle + halfChord;
            if (square > 0.0 && reach > 0.001 && reach < t) { t = reach; hit = i; }
        }
        if (t == 1e9) return throughput * sky(ray);
        p += t * ray;
        vec3 normal = hit < 0 ? vec3(0.0, 1.0, 0.0) : normalize(p - balls[hit].xyz);

        // Choose where to go next. Any ball may mirror the ray, more often at a grazing angle.
        float facing = dot(ray, normal);
        if (hit >= 0 && random().x < 0.04 + 0.96 * pow(max(1.0 - abs(facing), 0.0), 5.0)) {
            ray = reflect(ray, normal);
            continue;
        }
        throughput *= hit < 0 ? vec3(0.5, 0.47, 0.45) / (1.0 + 0.07 * dot(p, p)) : colors[hit];
        if (hit == GLASS && facing < 0.0) ray = refract(ray, normal, 1.0 / 1.5);
        else if (hit == GLASS) ray = refract(ray, -normal, 1.5);
        else if (hit == GOLD) ray = reflect(ray, normal) + roughness * direction(luck);
        else ray = normal + direction(luck);
        luck = random();
        if (dot(ray, ray) < 1e-8) break;
        ray = normalize(ray);
    }
    return vec3(0.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    // The corner texel remembers the settings. If they have changed, the old mean is of no use.
    vec4 settings = vec4(iMouse.xy + iResolution.xy, float(bounces) + 0.5 * roughness, aperture);
    vec4 mean = texelFetch(iChannel0, ivec2(fragCoord), 0);
    if (texelFetch(iChannel0, ivec2(0), 0) != settings) mean = vec4(0.0);

    vec2 drag = iMouse.xy == vec2(0.0) ? vec2(0.0) : iMouse.xy / iResolution.xy - 0.5;
    vec3 forward = normalize(vec3(sin(6.0 * drag.x), min(drag.y - 0.33, -0.3), cos(6.0 * drag.x)));
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), forward)), up = cross(forward, right);
    vec3 camera = vec3(0.0, 0.62, 0.0) - 7.0 * forward;

    seed = uint(fragCoord.x) * 0x9E3779B1u ^ uint(fragCoord.y) * 0x846CA68Bu;
    vec2 pixelLuck = random();
    seed ^= uint(iFrame) * 0x2C1B3C6Du;
    int paths = iFrame == 0 ? 32 : pathsPerFrame; // A head start, for a good first picture.
    for (int i = 0; i < paths; i++) {
        // From a random point of the lens, through a random point of the pixel.
        vec2 uv = (fragCoord + random() - 0.5 - 0.5 * iResolution.xy) / iResolution.y;
        vec3 focus = camera + 3.3 * (uv.x * right + uv.y * up + 2.0 * forward);
        vec3 lens = camera + aperture * direction(random());

        // The first bounce matters most, so spread it evenly over the paths, not at random.
        vec2 luck = fract(pixelLuck + mean.a * vec2(0.7548777, 0.5698403));
        mean.a += 1.0;
        mean.rgb += (followPath(lens, normalize(focus - lens), luck) - mean.rgb) / mean.a;
    }
    fragColor = ivec2(fragCoord) == ivec2(0) ? settings : mean;
}
