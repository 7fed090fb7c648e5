#include "sim/threads.hpp"

#define HWY_TARGET_INCLUDE "sim/simd.cpp"
#include "sim/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::HWY_NAMESPACE {
namespace {

std::int64_t running_target() { return HWY_TARGET; }

}  // namespace
}  // namespace wargauge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wargauge {

HWY_EXPORT(running_target);

#if !HWY_ARCH_WASM  // which has just the one
bool cap_instruction_set(std::string_view name) {
  if (name == "portable") {
    hwy::DisableTargets(~HWY_STATIC_TARGET);
  } else if (name == "avx2") {
    hwy::DisableTargets(HWY_AVX2 - 1);  // the wider a target, the lower its bit
  } else if (name == "avx512") {
    hwy::DisableTargets(0);
  } else {
    return false;
  }
  return true;
}
#endif

std::string_view instruction_set() {
  switch (HWY_DYNAMIC_DISPATCH(running_target)()) {
    case HWY_AVX3:
      return "avx512";
    case HWY_AVX2:
      return "avx2";
    case HWY_NEON:
    case HWY_NEON << 1:
      return "neon";
    default:
      return "portable";
  }
}

}  // namespace wargauge
#endif
