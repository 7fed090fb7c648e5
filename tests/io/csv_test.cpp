#include "io/csv_reader.hpp"
#include "io/csv_writer.hpp"
#include "io/input_error.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

using Rows = std::vector<std::pair<std::string, double>>;

Rows read(const std::string& text, const std::string& encoding = "") {
  const Scratch scratch;
  Rows rows;
  read_csv(
      scratch.write("in.csv", text), {{"army_name", "weight"}, {"note"}},
      [&rows](CsvRow& row) { rows.emplace_back(row.text(0), row.number(1)); }, encoding);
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
               "Our \"big\" league, spring\n\n,\nArmy Name , WEIGHT\n Orcs , 0.5 \n\n,\nElves,2,\n",
               "weight,other,army_name\n5e-1,\"two\nlines\",Orcs\n\"2\",,\"Elves\"\n",
               "\"Army\nname\",weight\nOrcs,0.5\nElves,2\n",
               "note,army_name,weight\n\"two\nlines\n\",Orcs,0.5\n6\" move,Elves,2\n",
               "note\tarmy_name\tweight\n\tOrcs\t0.5\n\tElves\t2\n");
  INFO(text);
  CHECK(read(text) == Rows{{"Orcs", 0.5}, {"Elves", 2}});
}

TEST_CASE("a number reads as a spreadsheet shows it") {
  const auto [cell, number] = GENERATE(table<std::string, double>({{"\u22120.5", -0.5},
                                                                   {"\u20130,125", -0.125},
                                                                   {"1 250", 1250},
                                                                   {"1\u00A0250,5", 1250.5},
                                                                   {"\u22121\u202F250\u202F000", -1250000},
                                                                   {"1'250.5", 1250.5},
                                                                   {"1,250.5", 1250.5},
                                                                   {"1.250,125", 1250.125},
                                                                   {"1.250.000", 1250000},
                                                                   {"12,5\u202F%", 0.125}}));
  CHECK(read("army_name;weight\nOrcs;" + cell) == Rows{{"Orcs", number}});
}

TEST_CASE("a mark that parts thousands in one cell is not taken for a decimal point in another") {
  check_says(refusal([] { read("army_name,weight\nOrcs,1.250.000\nElves,750.000"); }),
             {"in.csv:3", "could be a decimal"});
}

TEST_CASE("digits that are not grouped as thousands are no number") {
  const std::string cell =
      GENERATE("1 25", "1 2500", "1250 000", "0 250", "1,25.5", "1.2.3", "1,250,5", "1 250 ,5", "5'");
  check_says(refusal([&] { read("army_name;weight\nOrcs;" + cell); }), {"in.csv:2: weight must be a number"});
}

TEST_CASE("a file's last letter is read in an encoding that waits for accents") {
  const std::string encoding = GENERATE("windows-1258", "windows-1255", "tcvn");
  const bool is_hebrew = encoding == "windows-1255";
  CHECK(read(is_hebrew ? "weight,army_name\n1,\xE0" : "weight,army_name\n1,Minh", encoding) ==
        Rows{{is_hebrew ? "\u05D0" : "Minh", 1}});
}

TEST_CASE("every bad CSV row is reported with its line") {
  check_says(
      refusal([] { read("title\narmy_name,weight\nOrcs,lots\n\nElves,0,5\nMen\n\"Open,1\n"); }),
      {"4 mistakes", "in.csv:3: weight must be a number, not \"lots\"", "in.csv:5: this row has 3 cells",
       "decimal comma", "in.csv:6: weight", "in.csv:7: a quotation mark"});
}

TEST_CASE("a stray quotation mark swallows no rows") {
  const std::string rows =
      GENERATE("Orcs,1,\"\nElves,2,\"\n", "Orcs,1,\"Never again\" said he\nElves,2,6\"\n");
  check_says(refusal([&] { read("army_name,weight,other\n" + rows); }),
             {"in.csv:3: a quotation mark on line 2"});
}

TEST_CASE("a CSV header that is missing or unclear is named") {
  check_says(refusal([] { read("army_name,weight,Ntoe\nOrcs,1\n"); }),
             {"in.csv:1: is the column ntoe meant to be note"});
  check_says(refusal([] { read("army_name,wieght\nOrcs,1\n"); }), {"in.csv:1: the header lacks weight"});
  check_says(refusal([] { read(""); }), {"no header row", "UTF-8", "army_name, weight"});
  check_says(refusal([] { read("army_name,weight,Weight\nOrcs,1,2\n"); }), {"two columns are called weight"});
}

TEST_CASE("a row that was sorted above the header is not taken for a title") {
  check_says(refusal([] { read("League,spring\nApes,1\narmy_name,weight\nOrcs,2\n"); }),
             {"in.csv:2: this row is above the header, on line 3"});
  CHECK(read("League,spring\narmy_name,weight\nOrcs,2\n").size() == 1);
}

TEST_CASE("a CSV file that is not UTF-8 is read once its encoding is named") {
  const std::string western = "army_name,weight\r\nOrcs,1\r\nJ\xF6tnar,2\r\n";
  std::string wide = "\xFF\xFE";
  for (const char letter : western) wide += {letter, '\0'};
  const Rows rows = {{"Orcs", 1}, {"Jötnar", 2}};
  CHECK(read(western, "windows-1252") == rows);
  CHECK(read(wide, "utf-16") == rows);
  CHECK(read(wide, "UTF-16LE") == rows);
  check_says(refusal([&] { read(western); }), {"in.csv:3: this is not UTF-8", "--encoding"});
  check_says(refusal([&] { read(wide); }), {"in.csv:1: this is not UTF-8", "--encoding utf-16"});
  check_says(refusal([&] { read(wide.substr(2, 40)); }), {"no header row", "--encoding"});
  check_says(refusal([&] { read(wide + 'x', "utf-16"); }), {"in.csv:4: this is not utf-16"});
  check_says(refusal([&] { read(western, "runes"); }), {"no encoding is called \"runes\""});

  std::string accents;
  for (int i = 0; i < 100'000; ++i) accents += "ö";
  CHECK(read("army_name,weight\n" + std::string(100'000, '\xF6') + ",1", "latin1").at(0).first == accents);
}

TEST_CASE("a number that may be thousands passes only if the file settles it") {
  check_says(refusal([] { read("army_name;weight\nOrcs;950\nElves;1.250\n"); }),
             {"in.csv:3", "Write 1250, or for a decimal add a zero: 1.2500"});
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
