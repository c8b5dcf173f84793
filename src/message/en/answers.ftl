# Answers, patterns and verdicts, as they are laid out and explained.

picture-too-large = a picture shows up to three fields, and up to 100 values of the third
nothing = nothing
many-parts = { $first } + … ({ $count } parts)
the-start = start
rule-line = line { $line }
by-search = computed by exhaustive search
basis-computed = computed
basis-proved = proved
basis-conjectured = conjectured
conjectured-on = conjectured, checked on { $checked } positions
endless-draw = The game is a draw: with best play it never ends.
equal-points = The game is a draw: with best play the points are equal.
first-wins = The first player wins.
second-wins = The second player wins.
first-wins-as = The first player ({ $side }) wins.
second-wins-as = The second player ({ $side }) wins.
left = Left
right = Right
outcome-unknown = The outcome is unknown.
row-position = position
row-grundy = grundy
row-score = score
row-total = total
row-length = length
row-move = move
row-cycle = cycle
row-basis = basis
row-reason = reason
only-conjectured = { $value }, though this value is only conjectured
score-for-first = { $score } for the first player
not-all-moves = { $count } found; there are too many moves to try all
period = period { $period }, preperiod { $from }
saltus = { $period }, saltus { $saltus }
formula = formula: { $formula }
no-pattern = no pattern found
title-scores = Scores
title-losing = Losing positions
title-grundy = Grundy values
title-opening = The opening position
title-seen = What was seen:
verdict-proved = Proved: { $claim }
verdict-holds = Holds so far, on { $checked } positions: { $claim }
no-proof-because = no proof, because { $obstacle }
verdict-refuted = Refuted: { $claim }
verdict-refuted-at = Refuted at { $position }: { $claim }
the-rest = the rest
xor = xor
value = value
values-add-by-xor = Each part has a Grundy value. A sum is lost exactly when their xor is 0.
value-is-mex = The value of { $position } is the mex of its options' values: the least number that is not among them.
option-value = to { $option }, of value { $value }
and-more = and { $count } more
every-try = Every try has a reply:
loses-at-once = { $change } loses at once
is-met-by = { $change } is met by { $reply }
and-so-on = and so on for the rest
stuck-and-over = The player to move has no move, and the game is over.
stuck-and-wins = The player to move has no move, and in misère play that wins.
stuck-and-loses = The player to move has no move, and that loses.
in-this-game = In this game, { $pattern }.
by-proved-pattern = By the proved pattern, { $pattern }.
by-conjectured-pattern = By the conjectured pattern, { $pattern }.
move-gains = It gains { $points }, and best play from there gives the opponent a lead of { $theirs }: { $score } in all.
move-draws = No move wins, and after this one the opponent has no winning move either.
move-leaves-zero = It leaves { $sum }, whose value is 0, so every reply changes the value and can be answered.
move-leaves-loss = It leaves { $sum }, which is lost for the opponent.
move-comes-from = The move { $change } comes from { $origin }:
other-moves = and other moves
mover-wins = the mover wins
mover-loses = the mover loses
a-draw = a draw
first-player = first
second-player = second
count-of-moves = { $count } { $kind ->
        [best] best
        [drawing] drawing
       *[winning] winning
    } { $count ->
        [one] move
       *[other] moves
    }
quantity = { $kind ->
        [outcome] outcome
        [score] score
        [total] total
        [length] length
        [winning] winning moves
       *[grundy] Grundy value
    }
picture-heading = { $name }: { $quantity }{ $kind ->
        [winning] {""}
       *[other] s
    }, { $basis }
