-- Fair games. A win brings 10,000 gold, and what is in the bank doubles every round.
function play(c)
  local gold = { 0, 0 }
  for _ = 1, 6 do
    local winner = c:battle(1, 2).winner
    gold = { 2 * gold[1], 2 * gold[2] }
    gold[winner] = gold[winner] + 10000
    c:end_round { holdings = gold }
  end
end
