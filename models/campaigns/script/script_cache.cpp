#include "models/campaigns/script/script_cache.hpp"

#include "models/kit/named_file.hpp"

namespace wargauge::script {

Interpreter::Interpreter(std::shared_ptr<const Script> compiled)
    : script(std::move(compiled)),
      sandbox(kMegabytes),
      chunk(sandbox.compile(std::get<std::string>(script->code.value))),
      unused(sandbox.image()) {}

std::shared_ptr<const Script> ScriptCache::script(const Rules& rules) {
  constexpr std::size_t kMostKept = 8;
  const auto code = rules.settings.find("code");
  const Key key{named_file(rules, "script"), rules.value("code"),
                code != rules.settings.end() ? code->second.origin : ""};
  return scripts_.get(key, kMostKept, [&rules] { return std::make_shared<Script>(read_script(rules)); });
}

ScriptCache::Loan ScriptCache::lend(const std::shared_ptr<const Script>& script) {
  std::unique_ptr<Interpreter> interpreter = take_idle();
  if (interpreter && interpreter->script == script) {
    interpreter->sandbox.begin_again(interpreter->unused);
  } else {
    interpreter.reset();  // first, since a page has room for few
    interpreter = std::make_unique<Interpreter>(script);
  }
  return {interpreter.release(), [this](Interpreter* returned) {
            const std::scoped_lock lock(mutex_);
            idle_.emplace_back(returned);
          }};
}

std::unique_ptr<Interpreter> ScriptCache::take_idle() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return nullptr;
  std::unique_ptr<Interpreter> last = std::move(idle_.back());
  idle_.pop_back();
  return last;
}

}  // namespace wargauge::script
