// The workbench: a request in, a stream of messages out. How they travel is up to its caller.
#pragma once

#include "io/csv_writer.hpp"
#include "sim/execution.hpp"
#include "workbench/rule_catalogue.hpp"

namespace wargauge::workbench {

struct Options {
  std::uint64_t seed = 1;
  CsvStyle csv_style = CsvStyle::comma;
  std::size_t kept_bytes = 128'000'000;  // of prepared work: enough for some rules and their baseline
};

using Send = std::function<void(const Message&)>;

// What a request may ask.
std::vector<std::string> questions();

class Workbench {
 public:
  // It offers the built-ins and `files`, which it finds through the registry. Throws InputError if any of
  // them has a mistake.
  Workbench(Registry registry, std::vector<std::string> files, Options options = {});

  // Whatever is wrong is sent as a message. It is false if the execution stopped it first, whose own progress
  // is not told. Several threads may ask at once; `send` is called from any, one at a time.
  bool answer(const Request& request, const Execution& execution, const Send& send) const;

 private:
  Registry registry_;
  RuleCatalogue catalogue_;
  Options options_;
};

}  // namespace wargauge::workbench
