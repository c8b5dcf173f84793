# What a law says, and where it holds.

LawWords-LosesWhen = the player to move loses exactly when { $condition }
LawWords-AlwaysWins = the player to move always wins
LawWords-AlwaysLoses = the player to move always loses
LawWords-GrundyIs = the Grundy value is { $value }
LawWords-ScoreIs = the score is { $value }
LawWords-LeadIs = the sign of the score is { $value }
LawWords-OutcomeIs = with 1 for a win, 0 for a draw and -1 for a loss, the outcome is { $value }
LawWords-AfterOneMove = after the first move, { $law }
LawWords-Zeros = the player to move loses exactly when the Grundy value is 0
LawWords-Repeats = { $what } repeat with period { $period } from { $name } = { $from }
LawWords-Rising = { $law }, rising by { $saltus } each time
LawWords-Exceptions =
    { $law }; { $count ->
        [one] the one exception is at
       *[other] the exceptions are at
    } { $places }
LawWords-ManyExceptions = { $law }; there are { $count } exceptions before that
LawWords-RowsRepeat = { $what } repeat along { $name } in each of { $rows } rows, with a period of at most { $period }
LawWords-AcceptsLost = the player to move loses exactly when ({ $names }) is accepted by an automaton of { $states } { $states ->
        [one] state
       *[other] states
    } over { $digits }
LawWords-AcceptsValue = the Grundy value is the g for which ({ $names }, g) is accepted by an automaton of { $states } { $states ->
        [one] state
       *[other] states
    } over { $digits }
LawWords-AcceptsPower = the Grundy value is the g for which ({ $names }, 2^g) is accepted by an automaton of { $states } { $states ->
        [one] state
       *[other] states
    } over { $digits }
LawWords-Recurrence = past the first few, { $what } follow { $equations }
LawWords-MaximumNim = the Grundy value g({ $name }) is f({ $name }) if f({ $name }) > f({ $name } - 1), and otherwise g({ $name } - f({ $name }) - 1), where f({ $name }) is the most that a move can take and g(0) = 0
LawWords-OddTokens = the Grundy value is the xor, over the places with an odd item, of the value of one token alone there
LawWords-LetterTokens = the Grundy value is the xor, over the places that hold { $letter }, of the value of one token alone there
LawWords-Tame = the game is tame, and in normal play { $normal }
LawWords-Listed = each of the { $count } positions has the value that search gives it
LawWords-Sum = { $reason }
LawWords-SumOfLaws = { $reason }; there, { $laws }
LawWords-Kinds = the rules see each item as one of { $items }, in no order, so only the count of each matters
LawWords-DynamicNim = the player to move loses when { $name } is 0, or { $limit } is below the last base taken when { $name } is split greedily into bases; the bases start at 1, and each is the one before plus the least base whose take would allow a reply as large as that one
LawWords-Rook = a row has at most one losing cell that is not listed: the first whose column has no losing cell in an earlier row, unless a listed losing cell comes before it
LawWords-Balanced = the player to move loses exactly when at every bit, the count of ones in { $heaps } is a multiple of { $modulus }
LawWords-Stretches = the outcome stays the same over long stretches of { $name }, and each stretch that play can reach was searched at once
LawWords-Matching = the token walks on an undirected graph and never returns, so the player to move wins exactly when every maximum matching covers its vertex
LawWords-Hackenbush = a move cuts an edge, and what no longer hangs from vertex { $ground } falls, so the vertices of a cycle count as one, each of its edges has value 1, any other edge adds 1 to the value above it, and the branches at a vertex add by xor
LawWords-Playout = best play is greedy: { $policy }

Sentence-Plain = { $law }
Sentence-AtTheStart = at the start, { $sentence }
Sentence-Provided = { $sentence }, provided that { $conditions }
Sentence-ForLength = for lists of length { $length }, { $sentence }
Sentence-Counted = { $kinds }; { $sentence }
Sentence-Paired = equal parts cancel in pairs; { $sentence }
Sentence-WithSide = with { $name } = 1 when Left is to move, { $sentence }
Sentence-WithPhase = with { $name } = 0 at the start of each move, { $sentence }
Sentence-WithFixed = where { $conditions }, { $sentence }

## Pieces of sentences

Phrase-parts = the { $a } of the parts
Phrase-items-apart = a move reads and changes one item of { $a }, so the value is the xor of the values of each { $b } alone
Phrase-groups-apart = a move reads and changes just one of { $a }, so the value is the xor of the values of each alone
Phrase-and = { $a } and { $b }
Phrase-either = { $a }, or { $b }
Phrase-same = both or neither of these hold: { $a }; { $b }
Phrase-choice = if { $a }, then { $b }; otherwise { $c }
Phrase-grouped = ({ $a })
Phrase-equation = { $a } = { $b }
Phrase-outcomes = the outcomes
Phrase-grundy-values = the Grundy values
Phrase-scores = the scores
Phrase-like-these = the position is the whole sum
Phrase-left-moves = Left is to move
Phrase-right-moves = Right is to move
Phrase-is-tree = { $a } is a tree
Phrase-is-graph = { $a } is a graph
Phrase-is-acyclic = { $a } has no cycle
Phrase-is-sorted = { $a } is sorted
Phrase-is-distinct = the items of { $a } differ
Phrase-is-rectangular = the rows of { $a } have one length

## Ways of playing

Phrase-place = its place in the order of the rules
Phrase-points = its points
Phrase-key-greatest = { $a } is greatest
Phrase-key-least = { $a } is least
Phrase-key-odd = { $a } is odd, if there is one
Phrase-key-even = { $a } is even, if there is one
Phrase-key-then = { $a }, and among those where { $b }
Phrase-first-move = the first move that the rules give
Phrase-keyed-move = the move where { $a }
Phrase-both-take = each player takes { $a }
Phrase-each-takes = Left takes { $a }, and Right takes { $b }
