// The values of the site's uniforms.
#pragma once

#include "fragplay/frame.hpp"
#include "playback/prepared_shader.hpp"

namespace fragplay::playback {

/// The size of a target on a canvas.
Size target_size(const PreparedShader& shader, TargetId target, Size canvas);

glsl::Uniforms pass_uniforms(const PreparedShader& shader, const PassPlan& pass, const Frame& frame, Size canvas);

/// Points Cube A's uniforms at one face, in the order +X, -X, +Y, -Y, +Z, -Z.
void aim_at_face(glsl::Uniforms& uniforms, int face);

}  // namespace fragplay::playback
