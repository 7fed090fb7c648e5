-- Three fair games decide it, but the holdings say nothing of them.
function play(c)
  local wins = { 0, 0 }
  for _ = 1, 3 do
    local winner = c:battle(1, 2).winner
    wins[winner] = wins[winner] + 1
    c:end_round { holdings = { 1, 1 } }
  end
  c:winner(wins[1] > wins[2] and 1 or 2)
end
