// Where a sweep's points lie, and the order in which they are played. Both come from Sobol's sequence, any
// beginning of which is an even sample.
#pragma once

#include <optional>
#include <vector>

#include "analysis/sweep/points.hpp"
#include "io/audience.hpp"

namespace wargauge {

constexpr std::uint64_t kMostPoints = 1'000'000;

// Works each point out from its number, so its memory does not grow with their count.
class Layout {
 public:
  // `levels` is how many values each parameter has. `samples` is the number of points for lhs, and of samples
  // for sobol. Throws InputError past kMostPoints.
  Layout(Design design, std::vector<std::uint64_t> levels, std::uint64_t samples, std::uint64_t seed,
         Audience audience = {});

  std::uint64_t points() const { return points_; }

  // Each parameter's level. In a grid the last parameter changes fastest.
  std::vector<std::uint64_t> at(std::uint64_t point) const;

  // Gives every point once.
  class Order {
   public:
    explicit Order(const Layout& layout)
        : layout_(&layout), given_(layout.design_ == Design::grid ? layout.points_ : 0) {}

    std::optional<std::uint64_t> next();

   private:
    const Layout* layout_;
    std::vector<bool> given_;
    std::uint64_t count_ = 0;
    std::uint64_t draws_ = 0;
    std::uint64_t first_left_ = 0;
  };

 private:
  static constexpr int kBits = 32;

  struct Dimension {
    std::array<std::uint32_t, kBits> directions;
    std::uint32_t shift;

    std::uint32_t at(std::uint64_t index) const;
    std::uint64_t rank_among(std::uint64_t count, std::uint32_t place) const;
    bool meets_every_quarter_of(const Dimension& other) const;
  };

  void pair_dimensions();

  std::uint64_t level(std::size_t parameter, std::size_t dimension, std::uint64_t index) const;
  std::uint64_t grid_cell(std::uint64_t index) const;

  Design design_;
  std::vector<std::uint64_t> levels_;
  std::uint64_t points_;
  std::vector<Dimension> dimensions_;  // by parameter; for sobol, those of A and then of B
};

}  // namespace wargauge
