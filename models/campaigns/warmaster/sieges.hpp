#pragma once

#include "models/campaigns/warmaster/war.hpp"

namespace wargauge::warmaster {

// The siege lasts until no besieger is left in the province.
bool can_lay_siege(const War& war, const Army& army);
void lay_siege(War& war, Army& army);

// Pins the besieger and the garrison.
bool can_assault(const War& war, const Army& army);
void assault(War& war, Army& army);

// A garrison's whole move: it pins every enemy outside, and fights them in the field.
bool can_sally(const Army& army);
void sally(War& war, Army& army);

// The round at whose end a siege laid in `round_laid` starves the place out.
int round_of_surrender(const Config& rules, const Province& province, int round_laid);

// At the end of this season: it is besieged, and is out of food or, where that matters, of defenders.
bool must_surrender(const War& war, int province);

// `how` is starved or stormed.
void take_settlement(War& war, int province, Deed how);

// At the season's end: sieges that are too thin lapse, and places without food surrender.
void press_sieges(War& war);

}  // namespace wargauge::warmaster
