// To so many significant digits, but with all of its whole part. It follows `to_digits`, in io/text.hpp.
export function toDigits(number: number, digits = 10): string {
  if (number === 0) return "0";
  const power = Math.floor(Math.log10(Math.abs(number)));
  const fixed = (value: number, places: number): string =>
    places > 0 ? value.toFixed(places).replace(/\.?0+$/, "") : value.toFixed(0);
  if (power < -9 || power > 14) return `${fixed(number / 10 ** power, digits - 1)}×10^${power}`;
  return fixed(number, digits - 1 - power);
}
