#include "analysis/sweep/surface.hpp"

#include <Eigen/Cholesky>
#include <cmath>

#include "analysis/sweep/surface_terms.hpp"

namespace wargauge {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

Vector vector_of(const std::vector<double>& numbers) {
  return Eigen::Map<const Vector>(numbers.data(), std::ssize(numbers));
}

// Of the terms, over some points.
struct TermSums {
  explicit TermSums(Eigen::Index terms) : sums(Vector::Zero(terms)), products(Matrix::Zero(terms, terms)) {}

  void add(const Vector& terms) {
    ++count;
    sums += terms;
    for (Eigen::Index i = 0; i < terms.size(); ++i)
      products.col(i).tail(terms.size() - i) += terms[i] * terms.tail(terms.size() - i);
  }

  double count = 0;
  Vector sums;
  Matrix products;  // the lower triangle
};

// The normal equations, about the means. Skipped points can leave a term that only repeats others; a tiny
// ridge keeps them solvable, and credits neither with what both explain.
struct Solver {
  explicit Solver(const TermSums& terms) {
    const double ridge = 1e-9 * terms.count;
    const Eigen::Index size = terms.sums.size();
    Matrix centred = terms.products;
    for (Eigen::Index i = 0; i < size; ++i) centred.col(i) -= terms.sums[i] / terms.count * terms.sums;
    centred.diagonal().array() += ridge;
    inverse = centred.llt().solve(Matrix::Identity(size, size));
    rank = std::round(static_cast<double>(size) - ridge * inverse.trace());
  }

  Matrix inverse;
  double rank;
};

// What the residual sum of squares would gain without these terms.
double explained_only_by(const std::vector<std::size_t>& terms, const Vector& slopes, const Solver& solver) {
  const Vector own = slopes(terms);
  return own.dot(Matrix(solver.inverse(terms, terms)).llt().solve(own));
}

Effect effect_of(std::size_t factor, const FactorSeen& seen, const SurfaceTerms& terms,
                 const Vector& slopes) {
  const auto height = [&](const Value& value) { return slopes.dot(vector_of(terms.along(factor, value))); };
  Effect effect{0, seen.lowest, seen.highest};
  if (!to_number(seen.lowest)) {
    const auto [least, most] = std::ranges::minmax_element(seen.values, {}, height);
    effect.from = *least;
    effect.to = *most;
  }
  effect.change = height(effect.to) - height(effect.from);
  return effect;
}

std::optional<Surface> solve(const Survey& survey, const Variation& variation, const SurfaceTerms& terms,
                             const Solver& solver, const Vector& with_measure) {
  const auto count = static_cast<double>(variation.points);
  if (count <= static_cast<double>(terms.size())) return std::nullopt;
  const Vector slopes = solver.inverse * with_measure;
  const double spare = count - 1 - solver.rank;
  const double miss = spare > 0 ? std::max(0.0, variation.squares - slopes.dot(with_measure)) / spare : 0;
  Surface surface;
  if (spare > 0)
    surface.quality = {std::max(0.0, 1 - miss * (count - 1) / variation.squares), std::sqrt(miss), spare};
  for (std::size_t factor = 0; factor < survey.factors.size(); ++factor) {
    const std::vector<std::size_t> own = terms.involving(factor);
    Effect& effect = surface.effects.emplace_back(effect_of(factor, survey.factors[factor], terms, slopes));
    if (own.empty()) continue;
    // In a sample, any term soaks up some of what the surface misses, so that much is taken off.
    const double by_chance = survey.is_whole_grid ? 0 : miss * static_cast<double>(own.size());
    const double explained = explained_only_by(own, slopes, solver) - by_chance;
    effect.share = std::clamp(explained / variation.squares, 0.0, 1.0);
  }
  return surface;
}

}  // namespace

std::vector<std::optional<Surface>> fit_surfaces(const Survey& survey, const Points& played) {
  const SurfaceTerms terms(survey);
  const auto size = static_cast<Eigen::Index>(terms.size());
  const std::size_t measures = survey.measures.size();
  std::vector<std::optional<Surface>> surfaces(measures);
  if (size == 0) return surfaces;

  // Measures that have cases at every point share their sums of terms.
  TermSums everywhere(size);
  std::vector<std::optional<TermSums>> patchy(measures);
  std::vector<Vector> with_measure(measures, Vector::Zero(size));
  for (std::size_t i = 0; i < measures; ++i) {
    if (survey.measures[i].points < survey.points) patchy[i].emplace(size);
  }
  played([&](const Point& point) {
    const Vector row = vector_of(terms.at(point.values));
    everywhere.add(row);
    for (std::size_t i = 0; i < measures; ++i) {
      const std::optional<Estimate>& estimate = point.results.estimates[i];
      if (!estimate) continue;
      with_measure[i] += (estimate->value - survey.measures[i].mean) * row;
      if (patchy[i]) patchy[i]->add(row);
    }
  });

  const Solver shared(everywhere);
  for (std::size_t i = 0; i < measures; ++i) {
    if (survey.measures[i].varies())
      surfaces[i] =
          solve(survey, survey.measures[i], terms, patchy[i] ? Solver(*patchy[i]) : shared, with_measure[i]);
  }
  return surfaces;
}

}  // namespace wargauge
