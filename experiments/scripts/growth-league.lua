-- A growth league, after the campaign of Grimdark Future, played here in random pairs. Armies grow after every
-- game, and the loser's grows more. Does that overshoot, so that winning early is a mistake?
-- To see, sweep loser_gain: armies grow in the control too, and there only the odds are even.
-- Our assumptions are the size of a unit, the worth of a token, and what a draw or a bye pays.

parameters = {
  { key = "games", default = "d6+4", doc = "Length of the league, rolled at its start." },
  { key = "start_points", default = 1000, min = 500, max = 2000, step = 250, doc = "Each army at the start." },
  { key = "most_ahead", default = 250, min = 0, max = 1000, step = 250,
    doc = "The most that anyone may field over the smallest army." },
  { key = "victory_points", default = 2, min = 1, max = 5, doc = "For a win. A draw pays half, rounded down." },
  { key = "winner_gain", default = 150, min = 0, max = 600, step = 150, off = 0,
    doc = "Army points for a win or a draw." },
  { key = "loser_gain", default = 300, min = 0, max = 600, step = 150, off = 0,
    doc = "Army points for a loss." },
  { key = "lost_on", default = 1, min = 0, max = 6, off = 0, doc = "A destroyed unit is gone on a d6 of this or less." },
  { key = "token_points", default = 50, min = 25, max = 200, step = 25, doc = "Points behind for each token." },
  { key = "token_edge", default = 0.05, min = 0, max = 0.2, off = 0, assumed = true,
    doc = "Log-odds that an underdog token is worth." },
  { key = "unit_size", default = 125, min = 50, max = 250, step = 25, doc = "Points in a unit." },
}
measures = {
  { key = "trailer_wins", kind = "rate", doc = "Share of games won by the side with fewer victory points." },
  { key = "champion_points", doc = "The champion's final army, as a share of the league's average." },
  { key = "capped_rate", kind = "rate", doc = "Share of armies that are too large to field whole." },
  { key = "units_lost", doc = "Units that a player loses for good." },
}
start = { army = "start_points", score = 0 }
vocabulary = { round = "week", holdings = "victory points", condition = "points fielded" }

-- What each player may field this week.
local function field(c, armies)
  local most = math.min(table.unpack(armies)) + c.params.most_ahead
  return c:each(function(seat)
    c:measure("capped_rate", armies[seat] > most)
    return math.min(armies[seat], most)
  end)
end

function play(c)
  local p = c.params
  local armies, scores, units_lost = c.start.army, c.start.score, c:each(0)

  -- Each unit on the table is destroyed with the chance `share`, and then rolls to come back.
  local function bury(seat, fielded, share)
    for _ = 1, fielded // p.unit_size do
      if c:chance(share, "casualties") and c:roll("d6", "recovery") <= p.lost_on then
        armies[seat], units_lost[seat] = armies[seat] - p.unit_size, units_lost[seat] + 1
        c:say(c.names[seat], "loses a unit for good.")
      end
    end
  end

  local function pay(seat, game)
    armies[seat] = armies[seat] + (seat == game.loser and p.loser_gain or p.winner_gain)
    if seat ~= game.loser then scores[seat] = scores[seat] + p.victory_points // (game.winner and 1 or 2) end
  end

  -- A league that is under way is at least as long as it has lasted, so a shorter one is rolled again.
  local weeks = c:roll(p.games)
  for _ = 1, 1000 do
    if weeks >= c.round then break end
    weeks = c:roll(p.games)
  end

  for _ = c.round, weeks do
    local fielded = field(c, armies)
    for one, other in c:pair("random") do
      local gap = fielded[other] - fielded[one]
      local tokens = math.abs(gap) // p.token_points
      local game = c:battle(one, other, {
        attacker_strength = fielded[one],
        defender_strength = fielded[other],
        edge = p.token_edge * (gap > 0 and tokens or -tokens), -- the tokens go to the smaller army
      })
      if game.winner and scores[one] ~= scores[other] then
        c:measure("trailer_wins", scores[game.winner] < scores[game.loser])
      end
      bury(one, fielded[one], game.attacker_loss)
      bury(other, fielded[other], game.defender_loss)
      pay(one, game)
      pay(other, game)
    end
    for _, seat in ipairs(c:byes()) do pay(seat, {}) end -- a bye counts as a draw
    c:end_round { holdings = scores, condition = fielded }
  end

  local _, rank = c:standings(scores)
  local total = 0
  for _, army in ipairs(armies) do total = total + army end
  for seat, army in ipairs(armies) do
    c:measure("units_lost", units_lost[seat])
    if rank[seat] == 1 and total > 0 then c:measure("champion_points", army * c.players / total) end
  end
end
