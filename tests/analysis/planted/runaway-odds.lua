-- A win brings five towns, and towns are strength.
function play(c)
  local towns = { 10, 10 }
  for _ = 1, 6 do
    local winner = c:battle(1, 2, { attacker_strength = towns[1], defender_strength = towns[2] }).winner
    towns[winner] = towns[winner] + 5
    c:end_round { holdings = towns }
  end
end
