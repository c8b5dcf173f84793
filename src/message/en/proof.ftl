# Proofs, and why there is none.

Obstacle-Stopped = { $stop } before the proof was done
Obstacle-NotBasic = claims are proved only of rules with no `again`, `payoff` or `draw if`
Obstacle-Partisan = the players have different moves
Obstacle-Scoring = the game is played for points
Obstacle-NotNumeric = a position holds a list or a string
Obstacle-ManyFields = a position has more than five fields, where one that can be negative counts as two
Obstacle-NoRank = no rank was found that shows that play ends
Obstacle-NoGrundy = the game has no Grundy values
Obstacle-SplitsNeedValues = the rules split, which needs the Grundy value itself
Obstacle-LargeAutomata = the automata grow too large
Obstacle-NeedsBinary = bit operators need base 2, and the pattern is in other digits
Obstacle-NoAutomaton = no automaton reads this kind of pattern
Obstacle-LongPeriod = the period is too long for automata
Obstacle-FormulaUndefined = the formula has no value at some position
Obstacle-ClaimUndefined = the claim has no value at some position
Obstacle-NoProvedPattern = no pattern of this game could be proved
Obstacle-AboutOpenings = proofs fix the params, and this pattern is about them
Obstacle-AboutSums = proofs are about one part, and this pattern is about sums
Obstacle-FailsOutsideDomain = proofs need a pattern of every position, and this one has a narrower domain
Obstacle-NoFormula = the pattern has no formula
Obstacle-OnlyLead = who leads after each move does not tell who leads before it
Obstacle-NotInductive = no simple condition keeps play away from the positions where the pattern does not apply
Obstacle-DoesNotFollow = it was not shown to follow from what is proved
Obstacle-Mistranslated = the prover's reading of the rules failed its own test
Obstacle-LargeTerms = the prover's numbers or formulas grow too large
Obstacle-Open = this step was not shown: "{ $obligation }"
Obstacle-OnlyLengths = it is proved for lists of length { $lengths }, and not for other lengths
Obstacle-InRules = line { $line } { $construct }
Obstacle-InFormula = the formula { $construct }

Construct-Product = multiplies two variables
Construct-VariableDivisor = divides by a variable
Construct-VariableExponent = has a variable in a power or shift
Construct-List = uses a list
Construct-ListLoop = loops over something that is not a range
Construct-ListTarget = builds its target as a list
Construct-Call = calls `{ $name }`
Construct-Recursion = calls `{ $name }`, which is recursive
Construct-Mover = reads whose turn it is
Construct-Moves = counts moves
Construct-Outcome = reads the outcome
Construct-GrundyValue = uses the Grundy value in a way that no proved automaton covers
Construct-MixedLogarithm = compares a logarithm with a number that is not one
Construct-ManyCases = has too many cases
Construct-MayFail = may have an error at some position
Construct-HugeNumber = has a number of more than 127 bits
Construct-LongList = writes out a long list
Construct-NestedLists = uses lists of lists or of strings
Construct-NestedLoops = makes a list with two loops
Construct-MixedTypes = mixes numbers, lists and strings
Construct-Substring = compares or replaces more than one letter
Construct-Order = needs the order of a list that was filtered or sorted
Construct-Repetition = repeats a list of several items
Construct-VariableStep = has a slice whose step varies
Construct-Split = gives outcomes or scores, which do not add up over a `split`

Obligation-RankFalls = Every move lowers the rank, which is never negative where a move exists.
Obligation-NoMoveWithin = No move leads from the set into the set.
Obligation-MoveIntoSet = Every other position has a move into the set, unless it is won without moving.
Obligation-StuckIsWon = In misère play, no position without a move is in the set.
Obligation-EndingsAgree = A position that a `last mover` line ends has the outcome that the line gives it.
Obligation-HasValue = Every position has a value.
Obligation-OneValue = No position has two values.
Obligation-ValueChanges = No move keeps the value.
Obligation-SmallerReached = Every smaller value is that of some move.
Obligation-Defined = Neither the rules nor the formula has an error.
Obligation-DomainKept = Every move keeps the conditions.
Obligation-NoBetterMove = No move scores more than the formula gives.
Obligation-BestMoveExists = Some move scores what the formula gives, and that is 0 where there is no move.
Obligation-MovesAreKnown = Every move of the rules is a move of the known game.
Obligation-KnownAreMoves = Every move of the known game is a move of the rules.

Way-Induction = by induction
Way-Periodicity = by the periodicity theorem, from the first { $computed } values
Way-Automata = by automata over { $digits }
Way-MaximumNim = by induction, as in Maximum Nim
Way-DynamicNim = by induction on the heap
Way-Rook = by induction on the rows
Way-MooreNim = by Moore's theorem
Way-Fraenkel = by Fraenkel's theorem on Wythoff's game with slack
Way-Symbolically = by arithmetic
Way-Listing =
    by listing { $count ->
        [one] the one position
       *[other] all { $count } positions
    }
Way-Sum = as a sum, whose addends are proved { $ways }
Way-Decided = by automata
Way-FromPattern = from the game's pattern, itself proved { $way }

## The moves that a proof names

MoveWords-Line = line { $line }
MoveWords-With = line { $line } with { $picks }
MoveWords-Where = { $words }, where { $legends }

Pick-Value = { $name } = { $value }
Pick-Place = { $name } taken from place { $place }
Pick-List = { $name } = { $legend }

Legend-Deciding = place is that of the item which decides { $of }
Legend-Positive = place is that of an item which adds to { $of }
Legend-Lowerable = place is that of a term of { $of } which has the highest bit that must change
Legend-Unlike = place is that of a term of { $of } which is not that xor itself
Legend-Term = term(i) is what place i gives to { $of }
Legend-FirstItems =
    the list with the first { $count } items that { $of } { $which ->
        [counted] counts
       *[uncounted] does not count
    } set to { $value }
Legend-Target = the position that is to be reached

## A proof in a few sentences

Reasoning-Title = A proof by induction:
Reasoning-Endings = Where a `last mover` line ends the game, the pattern agrees with it.
Reasoning-LeavesLost = From a lost position, every move leads to a position that is not lost.
Reasoning-ChangesValue = Every move changes the value.
Reasoning-ScoresNoMore = No move, less the score that it leaves to the other player, is worth more.
Reasoning-WouldNeed = Line { $line } would have to make `{ $formula }` true, and cannot.
Reasoning-NeverLost = Line { $line } leads to `{ $position }`, which then never fits the pattern.
Reasoning-Leaves = Line { $line } leaves `{ $formula }`.
Reasoning-Wins =
    { $count ->
        [0] There is no other position with a move to make.
        [one] From any other position, this move reaches a lost one:
       *[other] From any other position, one of these moves reaches a lost one:
    }
Reasoning-WinsOrIsStuck =
    Every lost position has a move. { $count ->
        [0] No other position has one.
        [one] From any other position that has one, this move reaches a lost one:
       *[other] From any other position that has one, one of these moves reaches a lost one:
    }
Reasoning-Reaches =
    { $count ->
        [0] There is no smaller value to reach.
        [one] This move reaches any smaller value { $value }:
       *[other] One of these moves reaches any smaller value { $value }:
    }
Reasoning-Scores =
    { $count ->
        [0] There is no move, and the score is 0.
        [one] This move is worth that much, and where there is no move the score is 0:
       *[other] One of these moves is worth that much, and where there is no move the score is 0:
    }
Reasoning-Move = { $words }
Reasoning-Falls = Play ends, since every move lowers `{ $measure }`, and it cannot fall for ever.
Reasoning-FallsInOrder = Play ends, since every move lowers one of `{ $measures }` and raises none before it, and none can fall for ever.
Reasoning-NoMoves = Play ends at once, or with the first move.
proof-is = The proof is { $way }.
proof-is-elsewhere = The proof is { $way }; `find --proof DIR` writes it out.
    .page = The proof is { $way }.
