// Plays a shader in a program's own GLFW loop. usage: embed [SOURCE]
#include <GLFW/glfw3.h>

#include <cstdio>
#include <fragplay/load.hpp>
#include <fragplay/renderer.hpp>

int main(int count, char** arguments) try {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(640, 360, "embed", nullptr, nullptr);
    if (window == nullptr) throw fragplay::Error("cannot open a window");
    glfwMakeContextCurrent(window);

    const auto engine = fragplay::open_engine({.gl_loader = glfwGetProcAddress});
    const auto project = fragplay::load_project(count > 1 ? arguments[1] : "example:sphere-tracing");
    fragplay::Renderer renderer(fragplay::prepare(engine, fragplay::compile(project)));
    fragplay::Clock clock;
    fragplay::Frame frame;
    fragplay::Size size;
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        glfwGetFramebufferSize(window, &size.width, &size.height);
        renderer.resize(size);
        clock.deliver(frame, glfwGetTime());
        renderer.draw(frame);
        renderer.present(size);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
} catch (const fragplay::Error& problem) {
    std::fprintf(stderr, "%s\n", problem.what());
    return 1;
}
