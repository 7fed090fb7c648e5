// What lane code needs of WebAssembly's vectors of doubles, which Highway 1.0 can only load, store and
// convert. lanes.hpp includes it.
#pragma once

#include <hwy/highway.h>

#if HWY_TARGET == HWY_WASM && !HWY_HAVE_FLOAT64
namespace hwy::HWY_NAMESPACE {

using Pair = Vec128<double>;
using PairMask = Mask128<double>;

HWY_API Pair Set(Full128<double> /*tag*/, double value) { return {wasm_f64x2_splat(value)}; }

HWY_API Pair operator+(Pair left, Pair right) { return {wasm_f64x2_add(left.raw, right.raw)}; }
HWY_API Pair operator-(Pair left, Pair right) { return {wasm_f64x2_sub(left.raw, right.raw)}; }
HWY_API Pair operator*(Pair left, Pair right) { return {wasm_f64x2_mul(left.raw, right.raw)}; }
HWY_API Pair operator/(Pair left, Pair right) { return {wasm_f64x2_div(left.raw, right.raw)}; }

HWY_API PairMask operator==(Pair left, Pair right) { return {wasm_f64x2_eq(left.raw, right.raw)}; }
HWY_API PairMask operator!=(Pair left, Pair right) { return {wasm_f64x2_ne(left.raw, right.raw)}; }
HWY_API PairMask operator>(Pair left, Pair right) { return {wasm_f64x2_gt(left.raw, right.raw)}; }
HWY_API PairMask operator>=(Pair left, Pair right) { return {wasm_f64x2_ge(left.raw, right.raw)}; }
HWY_API PairMask operator<=(Pair left, Pair right) { return right >= left; }

// As on x86, the right one is given if they are equal or either is NaN.
HWY_API Pair Min(Pair left, Pair right) { return {wasm_f64x2_pmin(right.raw, left.raw)}; }
HWY_API Pair Max(Pair left, Pair right) { return {wasm_f64x2_pmax(right.raw, left.raw)}; }

HWY_API Pair Abs(Pair pair) { return {wasm_f64x2_abs(pair.raw)}; }
HWY_API Pair Floor(Pair pair) { return {wasm_f64x2_floor(pair.raw)}; }
HWY_API Pair Sqrt(Pair pair) { return {wasm_f64x2_sqrt(pair.raw)}; }

}  // namespace hwy::HWY_NAMESPACE
#endif
