#include "io/csv_reader.hpp"
#include "io/csv_writer.hpp"
#include "io/input_error.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

using Rows = std::vector<std::pair<std::string, double>>;

Rows read(const std::string& text) {
  const Scratch scratch;
  Rows rows;
  read_csv(scratch.write("in.csv", text), {{"army_name", "weight"}, {"note"}},
           [&rows](CsvRow& row) { rows.emplace_back(row.text(0), row.number(1)); });
  return rows;
}

}  // namespace

TEST_CASE("a CSV file reads the same however it was saved") {
  const std::string text =
      GENERATE("army_name,weight\nOrcs,0.5\nElves,2\n", "army_name,weight\nOrcs,0.5\nElves,2",
               "\xEF\xBB\xBF"
               "army_name,weight\r\nOrcs,0.5\r\nElves,2\r\n",
               "army_name,weight\rOrcs,0.5\rElves,2\r", "army_name;weight\nOrcs;0,5\nElves;2\n",
               "army_name\tweight\nOrcs\t0.5\nElves\t2\n",
               "Our \"big\" league, 2026\n\n,\nArmy Name , WEIGHT\n Orcs , 0.5 \n\n,\nElves,2,\n",
               "weight,other,army_name\n5e-1,\"two\nlines\",Orcs\n\"2\",,\"Elves\"\n",
               "note\tarmy_name\tweight\n\tOrcs\t0.5\n\tElves\t2\n");
  INFO(text);
  CHECK(read(text) == Rows{{"Orcs", 0.5}, {"Elves", 2}});
}

TEST_CASE("every bad CSV row is reported with its line") {
  check_says(
      refusal([] { read("title\narmy_name,weight\nOrcs,lots\n\nElves,0,5\nMen\n\"Open,1\n"); }),
      {"4 mistakes", "in.csv:3: weight must be a number, not \"lots\"", "in.csv:5: this row has 3 cells",
       "decimal comma", "in.csv:6: weight", "in.csv:7: a quotation mark"});
}

TEST_CASE("a CSV header that is missing or unclear is named") {
  check_says(refusal([] { read("army_name,wieght\nOrcs,1\n"); }), {"in.csv:1: the header lacks weight"});
  check_says(refusal([] { read(""); }), {"no header row", "UTF-8", "army_name, weight"});
  check_says(refusal([] { read("army_name,weight,Weight\nOrcs,1,2\n"); }), {"two columns are called weight"});
}

TEST_CASE("a number that may be thousands passes only if the file settles it") {
  check_says(refusal([] { read("army_name;weight\nOrcs;950\nElves;1.250\n"); }),
             {"in.csv:3", "1.2500 or 1250"});
  check_says(refusal([] { read("army_name,weight\nOrcs,0.5\nElves,\"1,250\"\n"); }),
             {"in.csv:3", "thousand"});
  CHECK(read("army_name;weight\nOrcs;1,250\nElves;0,5\n").front().second == 1.25);
  CHECK(read("army_name,weight\nOrcs,1.250\n").front().second == 1.25);
}

TEST_CASE("CSV is written in either style and keeps text as text") {
  const auto write = [](CsvStyle style) {
    CsvWriter csv({"name", "value", "count"}, style);
    csv.text("=1+1").real(1.0 / 3).whole(-2);
    csv.text("a \"b\"; c").real(std::nullopt).whole(1'000'000'000'000);
    csv.text(" @x").real(-2.5e-7).whole(0);
    return std::move(csv).finish();
  };
  CHECK(write(CsvStyle::comma) ==
        "name,value,count\n'=1+1,0.3333333333,-2\n\"a \"\"b\"\"; c\",,1000000000000\n' @x,-2.5e-07,0\n");
  CHECK(write(CsvStyle::semicolon) ==
        "name;value;count\n'=1+1;0,3333333333;-2\n\"a \"\"b\"\"; c\";;1000000000000\n' @x;-2,5e-07;0\n");
}

}  // namespace wargauge::test
