# Answers, patterns and verdicts.

## Why there is no answer

GaveUp-Whole = { $cause }, after a search that met { $searched } positions, and { $patterns }; { $advice }
GaveUp-Unbuilt = the start cannot be built ({ $cause }), and { $patterns }
GaveUp-NoPattern = no pattern was found
GaveUp-PatternsUnfinished = no pattern had been found
GaveUp-PatternsNotSought = no pattern was sought
GaveUp-PatternInDoubt = the pattern of the small positions cannot be trusted at this one
GaveUp-MoreTime = raise --time-limit, or try a smaller position
    .page = try a smaller position
GaveUp-MoreMemory = raise --memory-limit, or try a smaller position
    .page = try a smaller position
GaveUp-MoreFuel = raise --fuel, or try a smaller position
    .page = try a smaller position
GaveUp-Smaller = try a smaller position

Uncounted-TooMany = the ranges are too large to go through, and cannot be counted from a pattern, because { $obstacle }

Advice-SmallerTable = { $stop }; raise --memory-limit, or ask for a smaller table
    .page = { $stop }; ask for a smaller table
Advice-LeaveParamsOut = leave such params out with --when
    .page = leave such params out with a condition
Advice-FirstVertex = say which with --first-vertex
    .page = write it as a list of each vertex's neighbours
Advice-Edges = say which: --edges directed, --edges undirected or --edges rows
    .page = write it as a list of lists
Advice-Range = `sprague table` solves every position in a range
    .page = the table shows every position in a range

Worked-OnRelative = for a simpler form of the game, { $method }

## Patterns

Note-Proved = { $way }, for every position
Note-ProvedWith = { $way }, for every position with { $params }
Note-ProvedForAll = { $way }, for every position and { $count ->
        [one] every
       *[other] all
    } { $params }
Note-Unproved = { $obstacle }
Note-NoProof = no proof, because { $note }
Note-Lengths = proved for lists of length { $lengths }, and not for other lengths
Note-PlainerHere = { $note }; with { $params }, { $sentence }
Note-Plainer = { $note }; it is conjectured that { $sentence }

Observation-Greatest = the greatest value is { $value } among { $count } positions
Observation-Growth = the greatest value is { $early } among the first { $first } positions, and { $value } among { $count }
Observation-Lost = { $lost ->
        [0] none of { $count } positions is lost
       *[other] { $lost } of { $count } positions are lost ({ $share }%); the smallest losses are { $first }
    }
Observation-Losses = the first losses are at { $field } = { $first }
Observation-LossesByDefault = with { $others } as by default, { $losses }
Observation-Fibonacci = { $losses }: the Fibonacci numbers, as far as { $last }
Observation-NoPeriod = no period could be proved from the first { $computed } values; --fuel and --time-limit allow more
    .page = no period could be proved from the first { $computed } values
Observation-NoLaw = no law fits the small positions, or they have draws or errors; --like seeks one among positions like yours
    .page = no law fits the small positions, or they have draws or errors; give a position to seek one among those like it
Observation-CutOff = { $stop } before every method had finished

## Verdicts

Comment-Wins = the player to move wins
Comment-Loses = the player to move loses
Comment-Draws = it is a draw
Comment-Grundy = the Grundy value is { $value }
Comment-Score = the score is { $value }
Comment-Moves = the count of moves is { $count }
Comment-Both = { $first }, and { $second }
Comment-ByAutomata = automata show that it fails there
Comment-Inconsistent = what it says of { $position } and of the positions just after it contradicts the rules
Comment-UnlessEndless = { $comment }, unless play from there can go on for ever
Comment-Unproved = { $obstacle }
Comment-OnlyLetters = { $comment }; only strings of the letters { $letters } were tried
Comment-SmallParams = { $comment }; it was tested with { $count } small settings of the params
Comment-NeverMet = { $method }; but none of the small cases that were tried meets the condition
Comment-Holding = { $note }; with { $params }
Comment-NothingTested = no position that meets the condition could be tested

## Totals, lengths and winning moves

Uncounted-NoPoints = this game has no `total`, because it has no `score` or `payoff`
Uncounted-NoLength = a scoring game has no `length`, because it has no winner to hurry
Uncounted-NoScore = the score of a later position is not known
Uncounted-ManyMoves = a position has too many moves to weigh
Unlisted-ManyMoves = the moves are too many to try, and no law could be solved for those that win
Unlisted-NoValue = the Grundy value after a move is not known
Aside-InPart = { $change } in part { $part }
Aside-Again = { $change }, and again
Aside-Undecided = The game is a draw: neither player can force a win.
Aside-Total = { $total } for the first player alone
Aside-Length = { $length ->
    [one] 1 move
   *[other] { $length } moves
}
Aside-NoLength = the length is unknown: { $reason }
Aside-OwnPoints = With best play the player to move ends with { $total }, and the opponent with { $theirs }.
Aside-Lasts = If the winner hurries and the loser stalls, the game lasts { Aside-Length }.
Aside-Ended = Line { $line } holds here, so the game is over before anyone moves.
Aside-Paid = The player to move has no move, so the payoff counts, and gives that player a lead of { $lead }.
Aside-GainsAgain = It gains { $points }, and the same player moves again, for a further lead of { $later }: { $score } in all.
Aside-WinsAgain = It leaves { $sum } to the same player, who wins from there.
Aside-DrawsAgain = No move wins, and after this one the same player can still hold the draw.
Aside-StillLoses = leaves the same player a lost position
Drawn-TooLarge = the game graph has more than { $most } positions
Drawn-LeftMoves = Left to move
Drawn-RightMoves = Right to move
Drawn-Again = again
Remark-NotTheJudge = note: the input and output follow --sum, --count-numbers, --layout and --words; add --judge for the format of { $name }
    .page = the input and output are not those of { $name }

one-part-ends-all = the whole sum ends as soon as one part meets this
maybe-misere = if the player who makes the very last move should lose, write `misere` instead
moves-to-itself = this line moves { $position } to itself, so play can go on for ever
add-a-guard = if that is not meant, add a condition such as `if n > 0`
foreign-position = a position belongs to another game
no-table-of-lists = use `solve` or `find` for a game on lists or strings
range-for-each-field = a table needs one range for each field ({ $fields }), but got { $given }
how-to-write-range = a range is written like `0..20`, with both ends included
empty-range = the range { $low }..{ $high } is empty
smaller-end-first = put the smaller end first
unknown = unknown: { $reason }
