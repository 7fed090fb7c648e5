// The questions that the workbench asks. Each may throw InputError, or whatever the leash throws.
#pragma once

#include "cli/arguments.hpp"
#include "cli/serve/shelf.hpp"

namespace wargauge::cli {

struct Job {
  const Registry& registry;  // on its leash
  const Shelf& shelf;
  const Arguments& arguments;
  const Request& request;
  std::function<void(const Message&)> send;

  Batch::Options options(bool profile_rounds = false) const {
    return {arguments.seed, arguments.threads, profile_rounds};
  }

  Loaded load(const Variant& variant) const {
    Loaded loaded = shelf.load(variant);
    shelf.check(loaded, variant);
    return loaded;
  }
};

// Play is shown at so many stops, so that the first answer comes at once.
constexpr std::size_t kMostStops = 5;

void answer_play(const Job& job);
void answer_download(const Job& job);
void answer_curve(const Job& job);
void answer_replay(const Job& job);
void answer_explain(const Job& job);
void answer_tune(const Job& job);

}  // namespace wargauge::cli
