// Buffer A holds plain amounts of light, which can be averaged. Only here do they become a picture.

const float exposure = 1.5; // @range(0.2, 5) It can change without starting the mean again

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    // The corner texel holds the settings, so borrow its neighbour.
    ivec2 texel = ivec2(fragCoord) == ivec2(0) ? ivec2(1, 0) : ivec2(fragCoord);
    vec3 light = exposure * texelFetch(iChannel0, texel, 0).rgb;
    fragColor = vec4(pow(1.0 - exp(-light), vec3(1.0 / 2.2)), 1.0);
}
