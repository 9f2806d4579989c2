#include "gl/context.hpp"

#include <glad/gl.h>

#include <mutex>

#include "fragplay/error.hpp"

namespace fragplay::gl {

void load_functions(GlLoader loader) {
    // Entry points dispatch on the current context, so one table serves all, and no thread sees it change.
    static std::mutex mutex;
    static bool loaded = false;
    const std::lock_guard lock(mutex);
    loaded = loaded || gladLoadGL(loader) >= GLAD_MAKE_VERSION(4, 1);
    if (!loaded || glGetString(GL_VERSION) == nullptr) throw Error("no context with OpenGL 4.1 or later is current");
}

int get_integer(unsigned name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

Driver query_driver() {
    const auto get_string = [](GLenum name) { return std::string(reinterpret_cast<const char*>(glGetString(name))); };
    Driver driver{.renderer = get_string(GL_RENDERER),
                  .version = get_string(GL_VENDOR) + ' ' + get_string(GL_VERSION),
                  .max_size = get_integer(GL_MAX_TEXTURE_SIZE)};
    // GL has no query for this.
    for (const char* name : {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"}) {
        driver.is_software |= driver.renderer.find(name) != std::string::npos;
    }
    driver.is_llvmpipe = driver.renderer.starts_with("llvmpipe");
    driver.has_compute =
        GLAD_GL_VERSION_4_5 != 0 &&
        GLAD_MAKE_VERSION(get_integer(GL_MAJOR_VERSION), get_integer(GL_MINOR_VERSION)) >= GLAD_MAKE_VERSION(4, 5);
    for (GLint index = get_integer(GL_NUM_EXTENSIONS) - 1; driver.has_compute && index >= 0; --index) {
        const std::string_view extension = reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index));
        driver.has_compute_derivatives |= extension == "GL_NV_compute_shader_derivatives";
    }
    return driver;
}

void apply_browser_settings() {
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
    glHint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, GL_NICEST);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

}  // namespace fragplay::gl
