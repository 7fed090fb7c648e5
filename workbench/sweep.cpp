// A sweep whose journal is the page. It asks for a plan, then for a few points at a time, which it keeps; and
// gives them back for a digest. So no request is long, and nothing is kept here between them.

#include <fmt/format.h>

#include "experiments/record.hpp"
#include "experiments/sweep/identity.hpp"
#include "experiments/sweep/pilot.hpp"
#include "experiments/sweep/validation.hpp"
#include "experiments/values.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"
#include "report/html.hpp"
#include "report/pages.hpp"
#include "workbench/job.hpp"

namespace wargauge::workbench {
namespace {

constexpr const char* kStudyName = "study.toml";
constexpr std::uint64_t kMostPointsHere = 2000;

// With no span, a key has the values of its slider.
AxisRequest axis_wanted(const Loaded& loaded, const std::string& text) {
  AxisRequest request = request_axis("", text);
  const Parameter& parameter = find_parameter(*loaded.rules.schema, request.key);
  if (parameter.kind == ValueKind::path || parameter.role == ParameterRole::script_code ||
      parameter.role == ParameterRole::sample_size)
    throw InputError(request.key + " can be varied only on the command line");
  if (!request.span) return values_to_try(loaded, request.key);
  const std::vector<std::string> ends = split_at(*request.span, '-');
  if (ends.size() == 2 && parse_number(ends[0]) && parse_number(ends[1]))  // a recipe would take it for a sum
    throw InputError(fmt::format("{}: write a range with two full stops, as {}..{}", request.key,
                                 trim(ends[0]), trim(ends[1])));
  request.place = request.key;
  return request;
}

// The page's points are short, unless the rules are a study that says otherwise.
Effort usual_effort_of(const Job& job, const Loaded& loaded) {
  return loaded.study.effort.value_or(Effort{usual_effort(job.registry, {&loaded.rules, 1}).campaigns / 10});
}

Study study_of(const Job& job) {
  const Request& request = job.request;
  const Loaded loaded = job.load(request.rules);
  if (request.vary.empty()) throw InputError("Choose at least one rule to vary.");
  if (request.campaigns > kMaxCampaigns)
    throw InputError(fmt::format("a point can have up to {} campaigns", with_commas(kMaxCampaigns)));
  StudyOptions options{.effort = usual_effort_of(job, loaded),
                       .seed = loaded.study.seed.value_or(job.options.seed),
                       .shown = loaded.study.shown};
  for (const std::string& text : request.vary) options.axes.push_back(axis_wanted(loaded, text));
  if (request.sample > 0) {
    options.design = loaded.study.design == Design::sobol ? Design::sobol : Design::lhs;
    options.samples = request.sample;
  }
  if (request.campaigns > 0) options.effort = {request.campaigns};
  if (!request.measure.empty()) options.shown = {request.measure};
  return make_study(job.registry, loaded.rules, options, {});
}

// From a trial of one campaign.
SweepOutline outline_of(const Job& job, Study study) {
  study.effort = {1};
  return quick_outline(PointPlayer(job.registry, study, job.execution));
}

// So that every result fits in one request, and a point is soon over.
SweepLimits limits_for(const Job& job, const Study& study, const SweepOutline& outline) {
  constexpr std::uint64_t kMostEstimates = 150'000;

  constexpr std::uint64_t kRound = 50;
  return {std::clamp<std::uint64_t>(kMostEstimates / outline.measures.size() / kRound * kRound, kRound,
                                    kMostPointsHere),
          usual_effort(job.registry, {&study.rules, 1}).campaigns};
}

OutputFile study_file(const Study& study) { return {kStudyName, write_study(study, Carry::all)}; }

// "club.toml, with years = 2."
std::string rules_in_brief(const Variant& rules, const Study& study) {
  constexpr std::size_t kMostShown = 6;
  constexpr std::size_t kLongest = 40;
  std::vector<std::string> changes;
  for (const auto& [key, typed] : rules.settings) {
    if (std::ranges::count(study.axes, key, &Axis::key) == 0)
      changes.push_back(typed.size() <= kLongest ? fmt::format("{} = {}", key, typed) : "its own " + key);
  }
  return rules.name + (changes.empty() ? "." : fmt::format(", with {}.", listed_up_to(kMostShown, changes)));
}

Points points_given(const Study& study, const SweepOutline& outline, const std::vector<Report>& played) {
  std::map<std::uint64_t, Point> points;
  for (const Report& report : played) {
    Results results{report.campaigns, estimates_from(report.numbers)};
    if (report.point >= outline.points || results.estimates.size() > outline.measures.size() ||
        results.estimates.empty() == report.reason.empty())
      throw InputError("the points that were kept are not of this sweep");
    results.estimates.resize(outline.measures.size());  // a point may have fewer seats than others
    points[report.point] = {report.point, study.values_at(report.point), std::move(results), report.reason};
  }
  return [points = std::move(points)](const std::function<void(const Point&)>& visit) {
    for (const auto& [number, point] : points) visit(point);
  };
}

}  // namespace

UsualSweep usual_sweep(const Job& job, const Loaded& loaded) {
  const StudyOptions& study = loaded.study;
  UsualSweep usual{
      {},
      study.design.value_or(Design::grid) == Design::grid ? 0 : study.samples.value_or(kUsualSamples),
      usual_effort_of(job, loaded).campaigns};
  Mistakes unheeded;  // `wargauge sweep` names them
  for (const Axis& axis : make_axes(*loaded.rules.schema, study.axes, {}, true, unheeded)) {
    if (axis.kind() != ValueKind::path) usual.vary.push_back(axis.key() + '=' + axis.span_in_a_line());
  }
  return usual;
}

void answer_plan(const Job& job) {
  const Study study = study_of(job);
  const PointPlayer player(job.registry, study, job.execution);
  if (study.layout.points() <= kMostPointsHere) validate(player);
  const SweepLimits limits = limits_for(job, study, outline_of(job, study));
  if (!limits.allow(study))
    return job.send({.page = too_long_page(study, limits), .files = {study_file(study)}});
  Identity identity(study);
  const Pilot pilot = run_pilot(player);
  identity.sign(pilot.signature);
  job.send({.files = {study_file(study)},
            .plan = Plan{study.layout.points(), fmt::format("{:08x}", checksum_of(pack(identity.facts()))),
                         pilot.outline.assumptions}});
}

void answer_sweep(const Job& job) {
  const Request& request = job.request;
  const Study study = study_of(job);
  const int members = job.execution.crew != nullptr ? job.execution.crew->size() : job.execution.threads;
  const std::uint64_t count =
      std::min(std::clamp<std::uint64_t>(request.each, 1, kMostPointsHere) * members, kMostPointsHere);
  std::vector<std::uint64_t> wanted;
  Layout::Order order(study.layout);
  for (std::uint64_t place = 0; wanted.size() < count; ++place) {
    const std::optional<std::uint64_t> point = order.next();
    if (!point) break;
    if (place >= request.from) wanted.push_back(*point);
  }
  const PointPlayer player(job.registry, study, job.execution);
  const int threads = std::max(1, job.execution.threads / std::max(1, static_cast<int>(wanted.size())));
  job.send({.played = gather(job.execution, wanted.size(), [&](std::size_t i) {
              return player.play_whole(wanted[i], {threads, job.execution.should_stop});
            })});
}

void answer_digest(const Job& job) {
  const Study study = study_of(job);
  SweepOutline outline = outline_of(job, study);
  if (!job.request.assumptions.empty()) outline.assumptions = job.request.assumptions;
  Points points = points_given(study, outline, job.request.played);
  keep_reported(outline, points, outline.shown);
  const bool wants_files = !job.request.file.empty();
  std::map<std::string, std::string> texts;
  const SweepDigest digest =
      digest_sweep(outline, points, job.csv_style(), [&](const std::string& name, std::string_view text) {
        if (wants_files) texts[name] += text;
      });
  Message message{sweep_page(outline, digest, outline.shown, study.rules)};
  message.page->subtitle = fmt::format("{} {} {}", rules_in_brief(job.request.rules, study),
                                       study_in_words(study), message.page->subtitle);
  for (const Measure& measure : outline.measures)
    message.measures.push_back({measure.key, measure.sentence, measure.kind == MeasureKind::rate});
  add_slices(*message.page, outline, digest, outline.shown, points);
  for (const char* name : kSweepFiles) {
    if (texts.contains(name)) message.files.push_back({name, std::move(texts[name])});
  }
  if (wants_files)
    message.files.push_back(
        {kReportName,
         write_report(*message.page, {study_file(study), repeat_file(fmt::format("sweep {}", kStudyName))})});
  message.files.push_back(study_file(study));
  job.send(message);
}

}  // namespace wargauge::workbench
