// Taxes, and what they buy. Each purchase has a test of whether it is allowed, which must come first.
#pragma once

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// In Talents a year, when not besieged.
int income_of(const Config& rules, const Province& province);
int income_of(const War& war, int side);
void collect_taxes(War& war, int side);

// A side that falls below its limit keeps its armies.
int army_limit(const War& war, int side);

bool can_buy_train(const War& war, const Army& army);
void buy_train(War& war, Army& army);

bool can_mount(const War& war, const Army& army);
void mount(War& war, Army& army);

// The most Talents that can be spent on recruits for this army, or on a new one in this province.
int room_to_recruit(const War& war, const Army& army);
int room_to_raise(const War& war, int side, int province);
void recruit(War& war, Army& army, int talents);
Army& raise_army(War& war, int side, int province, int talents);

// The price of the next level of wall; none if it may not be built this year at any price.
std::optional<int> wall_price(const War& war, int side, int province);
bool can_build(const War& war, int side, int province);
void build(War& war, int side, int province);

}  // namespace wargauge::warmaster
