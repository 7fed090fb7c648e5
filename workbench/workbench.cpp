#include "workbench/workbench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "workbench/job.hpp"
#include "workbench/opened_files.hpp"

namespace wargauge::workbench {
namespace {

using Answerer = void (*)(const Job&);

void answer_open(const Job& job) {
  Message message;
  for (const std::string& name : rule_files_among(job.request.rules.files))
    message.offered.emplace_back(name, "");
  job.send(message);
}

const std::map<std::string, Answerer>& answerers() {
  static const std::map<std::string, Answerer> by_question = {
      {"offered",
       [](const Job& job) {
         job.send({.offered = job.catalogue.offered(), .served = job.catalogue.served()});
       }},
      {"open", answer_open},
      {"pack",
       [](const Job& job) { job.send({.rules = job.catalogue.pack(job.registry, job.request.rules)}); }},
      {"source", answer_source},
      {"glossary", answer_glossary},
      {"play", answer_play},
      {"download", answer_download},
      {"curve", answer_curve},
      {"replay", answer_replay},
      {"explain", answer_explain},
      {"tune", answer_tune},
      {"exploit", answer_exploit},
      {"forecast", answer_forecast},
      {"compare", answer_compare},
      {"plan", answer_plan},
      {"sweep", answer_sweep},
      {"digest", answer_digest}};
  return by_question;
}

// A mistake keeps its key only if it lies in what the request set that key to.
std::vector<Mistake> by_control(const InputError& error, const Settings& settings) {
  std::vector<Mistake> mistakes = error.mistakes();
  const auto is_in_request = [&settings](const Mistake& mistake) {
    return settings.contains(mistake.key) &&
           (mistake.place.source.empty() || mistake.place.source == mistake.key);
  };
  if (std::ranges::none_of(mistakes, is_in_request)) return {{{}, error.what()}};
  for (Mistake& mistake : mistakes) {
    if (!is_in_request(mistake)) {
      mistake.key.clear();
    } else {
      mistake.place = mistake.place.line > 0 ? fmt::format("line {}", mistake.place.line) : "";
    }
  }
  return mistakes;
}

}  // namespace

std::vector<std::string> questions() {
  std::vector<std::string> names;
  for (const auto& [name, answerer] : answerers()) names.push_back(name);
  return names;
}

Execution Job::telling_progress() const {
  constexpr double kLeastStep = 0.02;
  return execution.telling(
      [this, told = std::make_shared<double>()](std::uint64_t done, std::uint64_t expected) {
        const double share = static_cast<double>(done) / static_cast<double>(expected);
        if (std::abs(share - *told) >= kLeastStep) send({.share = *told = share});
      });
}

Workbench::Workbench(Registry registry, std::vector<std::string> files, Options options)
    : registry_(std::move(registry)), catalogue_(registry_, std::move(files)), options_(options) {
  registry_.kept = std::make_shared<PreparedWork>();
  registry_.kept_bytes = options.kept_bytes;
  registry_.audience = Audience::workbench;
}

bool Workbench::answer(const Request& request, const Execution& execution, const Send& send) const {
  Registry registry = registry_;
  registry.files = read_once(registry_.files);
  const Send send_if_heard = [&](const Message& message) {
    if (is_heard(execution)) send(message);
  };
  try {
    const auto answerer = answerers().find(request.question);
    if (answerer == answerers().end()) throw InputError("there is no such question: " + request.question);
    answerer->second({registry, catalogue_, options_, execution.quiet(), request, send_if_heard});
  } catch (const Stopped&) {
    return false;
  } catch (const InputError& error) {
    send({.mistakes = by_control(error, request.rules.settings), .places = error.mistakes()});
  } catch (const std::bad_alloc&) {
    send({.mistakes = {{{},
                        "This needs more memory than the workbench has. Download the rule file, and use the "
                        "command line."}}});
  } catch (const std::exception& error) {
    send({.mistakes = {{{}, error.what()}}});
  }
  return true;
}

}  // namespace wargauge::workbench
