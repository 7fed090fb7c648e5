// Reading and compiling a script cost as much as hundreds of its campaigns, and no setting bears on either.
// So one preparer's variants share them.
#pragma once

#include <mutex>

#include "io/file_source.hpp"
#include "models/campaigns/script/world.hpp"
#include "models/lua/sandbox.hpp"
#include "models/memo.hpp"

namespace wargauge::script {

// A sandbox in which a script has been compiled, and nothing run.
struct Interpreter {
  // Throws lua::Failure.
  explicit Interpreter(std::shared_ptr<const Script> compiled);

  std::shared_ptr<const Script> script;
  lua::Sandbox sandbox;
  int chunk;  // its reference in the registry
  lua::Arena::Image unused;
};

// Any number of threads may use it at once.
class ScriptCache {
 public:
  // The cache must outlive it.
  using Loan = std::unique_ptr<Interpreter, std::function<void(Interpreter*)>>;

  // As `read_script`.
  std::shared_ptr<const Script> script(const Rules& rules);

  // One that is byte for byte as it was when new. No more are kept than have been on loan at once.
  Loan lend(const std::shared_ptr<const Script>& script);

 private:
  std::unique_ptr<Interpreter> take_idle();

  // The file; or else the code, and where it was set.
  using Key = std::tuple<std::shared_ptr<const InputFile>, Value, std::string>;

  Memo<Key, Script> scripts_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Interpreter>> idle_;
};

}  // namespace wargauge::script
