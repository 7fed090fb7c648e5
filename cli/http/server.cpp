// The workbench, over HTTP on this computer alone.
#include <fmt/format.h>
#include <httplib.h>

#include <atomic>
#include <semaphore>
#include <thread>
#include <utility>

#include "cli/commands/commands.hpp"
#include "cli/terminal/terminal.hpp"
#include "io/text.hpp"
#include "report/html.hpp"
#include "workbench/workbench.hpp"

namespace wargauge::cli {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr const char* kOnlyJson = "the Content-Type must be application/json";
constexpr const char* kLines = "application/x-ndjson";
constexpr std::size_t kLargestRequest = 16U << 20U;  // the files that were opened, or a sweep's points
constexpr int kMostJobs = 3;                         // at once; any others wait
constexpr int kConnections = 24;
constexpr std::chrono::minutes kTimeLimit(2);
constexpr std::chrono::minutes kUnhurriedLimit(60);
// The browser shares this computer's cores, and is given them while it shows the first figures.
constexpr std::chrono::milliseconds kTimeToDraw(80);

using Handled = httplib::Server::HandlerResponse;
using Clock = std::chrono::steady_clock;

void refuse(httplib::Response& response, int status, const std::string& message) {
  response.status = status;
  response.set_content(workbench::write_message({.mistakes = {{{}, message}}}), kLines);
}

// Before the body is read. The limit on size holds only for a plain one.
Handled check_framing(const httplib::Request& request, httplib::Response& response) {
  const bool is_plain =
      !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
      (request.method == "GET" || request.method == "HEAD" || request.has_header("Content-Length"));
  if (is_plain && !request.has_header("Range")) return Handled::Unhandled;
  refuse(response, 400, "send the request whole and uncompressed, with a Content-Length and no Range");
  return Handled::Handled;
}

// The library gives only a status, and one status may stand for several causes.
void explain_error(const httplib::Request& request, httplib::Response& response) {
  if (!response.body.empty()) return;
  const int status = response.status;
  if (status == 413 &&
      request.get_header_value("Content-Type").starts_with("application/x-www-form-urlencoded"))
    return refuse(response, 415, kOnlyJson);  // a form has a far lower limit
  const std::map<int, std::string> causes = {
      {400, fmt::format(
                "the request is not well-formed HTTP, or one of its headers is over the limit of {} KB. In "
                "a browser, that is usually the cookies that other programs have left for this address: "
                "delete them, or use a private window",
                CPPHTTPLIB_HEADER_MAX_LENGTH >> 10U)},
      {404, "there is nothing here. The workbench is at /"},
      {413, fmt::format("the request is over the limit of {} MB", kLargestRequest >> 20U)},
      {414, fmt::format("the address is over the limit of {} KB", CPPHTTPLIB_REQUEST_URI_MAX_LENGTH >> 10U)},
      {416, "send the request with no Range"}};
  refuse(response, status,
         causes.contains(status) ? causes.at(status)
                                 : fmt::format("the request failed, with status {}", status));
}

// The reply to one request, which is given up once its page has gone, or at the time limit.
class Reply {
 public:
  Reply(httplib::DataSink& sink, std::chrono::minutes limit) : sink_(sink), limit_(limit) {}

  void send(const workbench::Message& message) {
    const std::string line = write_message(message);
    {
      const std::scoped_lock lock(mutex_);
      sink_.write(line.data(), line.size());
    }
    if (message.campaigns && !std::exchange(has_figures_, true)) std::this_thread::sleep_for(kTimeToDraw);
  }

  // It is quick, and any thread may ask.
  bool should_stop() {
    constexpr std::chrono::milliseconds kBetweenLooks(2);
    const Clock::time_point now = Clock::now();
    if (now >= next_look_.load()) {
      const std::scoped_lock lock(mutex_);
      next_look_ = now + kBetweenLooks;
      has_hung_up_ = has_hung_up_ || !sink_.is_writable();
    }
    return has_hung_up_ || now - began_ > limit_;
  }

  void give_up() {
    if (has_hung_up_) return;
    send({.mistakes = {{{},
                        fmt::format("This stopped at the workbench's limit of {} minutes. {}", limit_.count(),
                                    limit_ < kUnhurriedLimit
                                        ? "Try again gives it an hour."
                                        : "For longer, download the rule file and use the command line.")}}});
  }

 private:
  httplib::DataSink& sink_;
  std::chrono::minutes limit_;
  std::mutex mutex_;
  Clock::time_point began_ = Clock::now();
  std::atomic<Clock::time_point> next_look_ = began_;
  std::atomic<bool> has_hung_up_ = false;
  bool has_figures_ = false;
};

class Server {
 public:
  Server(const Registry& registry, const Arguments& arguments)
      : arguments_(arguments), workbench_(registry, arguments.rivals, {arguments.seed, arguments.csv_style}) {
    server_.new_task_queue = [] { return new httplib::ThreadPool(kConnections); };
    // The library's own choice would let a second server share the port.
    server_.set_socket_options([](auto socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
    });
    // One request to a connection, so that a refused one's body is never taken for another.
    server_.set_keep_alive_max_count(1).set_tcp_nodelay(true).set_payload_max_length(kLargestRequest);
    server_.set_default_headers(
        {{"Cache-Control", "no-store"}, {"X-Content-Type-Options", "nosniff"}, {"X-Frame-Options", "DENY"}});
    server_.set_pre_routing_handler(check_framing).set_error_handler(httplib::Server::Handler(explain_error));
    server_.Get("/", [this](const httplib::Request& request, httplib::Response& response) {
      show_page(request, response);
    });
    for (const std::string& question : workbench::questions()) {
      server_.Post("/api/" + question,
                   [this, question](const httplib::Request& request, httplib::Response& response) {
                     take(question, request, response);
                   });
    }
  }

  void listen() {
    port_ = arguments_.port == 0 ? server_.bind_to_any_port(kLoopback) : arguments_.port;
    if (port_ < 0 || (arguments_.port != 0 && !server_.bind_to_port(kLoopback, port_)))
      throw std::runtime_error(fmt::format(
          "cannot listen on port {}. Is the workbench running already? --port 0 takes any that is free",
          arguments_.port));
    say(fmt::format(
        "The workbench is at http://{}:{}/\nOpen that in a browser on this computer. Ctrl-C stops it.\n",
        kLoopback, port_));
    server_.listen_after_bind();
  }

 private:
  // Another site's page can reach this port through the user's browser, but not under these names.
  bool admits(const httplib::Request& request, httplib::Response& response) const {
    const std::string host = folded(request.get_header_value("Host"));
    const std::string port = port_ == 80 ? "" : fmt::format(":{}", port_);
    if (request.get_header_value_count("Host") != 1 ||
        (host != kLoopback + port && host != "localhost" + port)) {
      refuse(response, 403, fmt::format("the Host must be {}{}", kLoopback, port));
    } else if (request.has_header("Origin") &&
               folded(request.get_header_value("Origin")) != "http://" + host) {
      refuse(response, 403, "the Origin must be the workbench's own page");
    }
    return response.body.empty();
  }

  // From a provider, which the library does not spend a second compressing.
  void show_page(const httplib::Request& request, httplib::Response& response) const {
    if (!admits(request, response)) return;
    response.set_content_provider(workbench_html().size(), "text/html; charset=utf-8",
                                  [](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                    const std::string_view part = workbench_html().substr(offset, length);
                                    return sink.write(part.data(), part.size());
                                  });
  }

  void take(const std::string& question, const httplib::Request& request, httplib::Response& response) {
    if (!admits(request, response)) return;
    if (!folded(request.get_header_value("Content-Type")).starts_with("application/json"))
      return refuse(response, 415, kOnlyJson);
    try {
      response.set_chunked_content_provider(
          kLines, [this, asked = workbench::read_request(question, request.body)](std::size_t /*offset*/,
                                                                                  httplib::DataSink& sink) {
            answer(asked, sink);
            sink.done();
            return true;
          });
    } catch (const InputError& error) {
      refuse(response, 400, error.what());
    }
  }

  void answer(const workbench::Request& request, httplib::DataSink& sink) {
    Reply reply(sink, request.is_unhurried ? kUnhurriedLimit : kTimeLimit);
    while (!turns_.try_acquire_for(std::chrono::milliseconds(5))) {
      if (reply.should_stop()) return reply.give_up();
    }
    const std::unique_ptr<Turns, void (*)(Turns*)> turn(&turns_, [](Turns* turns) { turns->release(); });
    const Execution execution(arguments_.threads, [&reply] { return reply.should_stop(); });
    if (!workbench_.answer(request, execution, [&reply](const auto& message) { reply.send(message); }))
      reply.give_up();
  }

  using Turns = std::counting_semaphore<kMostJobs>;

  const Arguments& arguments_;
  workbench::Workbench workbench_;
  Turns turns_{kMostJobs};
  httplib::Server server_;
  int port_ = 0;
};

}  // namespace

void serve(const Registry& registry, const Arguments& arguments) { Server(registry, arguments).listen(); }

}  // namespace wargauge::cli
