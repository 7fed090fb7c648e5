// The workbench in a web worker, which answers one request at a time. web/src/browser/engine.ts is the other
// side of it.
#include <chrono>

#include "sim/crew.hpp"
#include "workbench/workbench.hpp"

extern "C" {

// What the worker provides.
void send_line(const char* json, std::size_t size);
void send_share(const char* bytes, std::size_t size);
// It may first let the worker hear from the page, so it is slow.
bool is_unwanted();
}

namespace wargauge::browser {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kKeptBytes = 32'000'000;
constexpr std::chrono::milliseconds kBetweenLooks(5);

void tell(const workbench::Message& message) {
  const std::string line = write_message(message);
  send_line(line.data(), line.size());
}

class Engine {
 public:
  char* inbox(std::size_t size) {
    inbox_ = std::string(size, '\0');
    return inbox_.data();
  }

  // The inbox has the question, a line break, and the request.
  void begin(int member, int members) {
    const std::size_t end = inbox_.find('\n');
    question_ = inbox_.substr(0, end);
    json_ = std::move(inbox_.erase(0, end + 1));
    crew_ = WorkerCrew(member, members);
  }

  // The inbox has a member's share.
  void learn() { crew_.learn(inbox_); }

  // As far as it can go. It ends by sending its share of the work, if it needs the others' to go on.
  void run() {
    Clock::time_point next_look = Clock::now() + kBetweenLooks;
    Execution execution(1, [&next_look] {
      if (Clock::now() < next_look) return false;
      next_look = Clock::now() + kBetweenLooks;
      return is_unwanted();
    });
    execution.crew = &crew_;
    crew_.begin_again();
    try {
      workbench_.answer(workbench::read_request(question_, json_), execution, tell);
    } catch (const InputError& error) {
      tell({.mistakes = {{{}, error.what()}}});
    }
    if (const std::optional<std::string> share = crew_.take_share()) send_share(share->data(), share->size());
  }

 private:
  workbench::Workbench workbench_{built_in_registry(), {}, {.kept_bytes = kKeptBytes}};
  std::string inbox_;
  std::string question_;
  std::string json_;
  WorkerCrew crew_{0, 1};
};

}  // namespace

extern "C" {

__attribute__((export_name("create"))) Engine* engine_create() { return new Engine; }
__attribute__((export_name("inbox"))) char* engine_inbox(Engine* engine, std::size_t size) {
  return engine->inbox(size);
}
__attribute__((export_name("begin"))) void engine_begin(Engine* engine, int member, int members) {
  engine->begin(member, members);
}
__attribute__((export_name("learn"))) void engine_learn(Engine* engine) { engine->learn(); }
__attribute__((export_name("run"))) void engine_run(Engine* engine) { engine->run(); }
}

}  // namespace wargauge::browser
