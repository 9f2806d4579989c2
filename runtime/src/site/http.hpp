// One HTTP GET. No message quotes more of an address than its host, since the rest may hold the key.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <string>
#include <string_view>

namespace fragplay::site {

struct HttpRequest {
    std::string url;
    /// Counted after decompression.
    std::size_t max_bytes = 0;
    /// For connecting, and for any stretch in which next to nothing arrives.
    std::chrono::duration<double> stall_limit{};
    std::chrono::duration<double> time_limit{};
    /// Otherwise a redirect to another scheme, host or port is an error.
    bool may_leave_host = false;
    const std::atomic<bool>* cancel = nullptr;
    /// Takes the body of a reply with status 200, piece by piece. It may throw.
    std::function<void(std::string_view)> sink;
};

struct HttpReply {
    long status = 0;
    /// The first few kilobytes of the body, whatever the status.
    std::string opening;
    /// From `Retry-After`; 0 when absent.
    long long retry_seconds = 0;
    bool has_challenge_header = false;
};

/// Follows redirects. Throws `Error` for anything short of a reply, and `Cancelled`.
HttpReply http_get(const HttpRequest& request);

/// The `http` module exports one function of this type, named `fragplay_http_get`.
using HttpGet = void (*)(const HttpRequest& request, HttpReply& reply);

/// A page meant for a person, such as Cloudflare's check, has come in place of what was asked for.
bool is_challenge(const HttpReply& reply);

/// What a status other than 200 means and what to do, where that does not depend on what was asked for.
std::string explain_status(const HttpReply& reply);

}  // namespace fragplay::site
