-- Fair games until one side has won three.
function play(c)
  local wins = { 0, 0 }
  while wins[1] < 3 and wins[2] < 3 do
    local winner = c:battle(1, 2).winner
    wins[winner] = wins[winner] + 1
    c:end_round { holdings = wins }
  end
end
