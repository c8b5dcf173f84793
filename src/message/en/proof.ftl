# Proofs, and why there is none.

Obstacle-Stopped = { $stop } before the automata were built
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

Obligation-RankFalls = Every move lowers the rank, which is never negative where a move exists.
Obligation-NoMoveWithin = No move leads from the set into the set.
Obligation-MoveIntoSet = Every other position has a move into the set, unless it is won without moving.
Obligation-StuckIsWon = In misère play, no position without a move is in the set.
Obligation-EndingsAgree = A position that a `last mover` line ends has the outcome that the line gives it.
Obligation-HasValue = Every position has a value.
Obligation-OneValue = No position has two values.
Obligation-ValueChanges = No move keeps the value.
Obligation-SmallerReached = Every smaller value is that of some move.

Way-Periodicity = by the periodicity theorem, from the first { $computed } values
Way-Automata = by automata over { $digits }
Way-MaximumNim = by induction, as in Maximum Nim
Way-DynamicNim = by induction on the heap
Way-Rook = by induction on the rows
Way-Listing =
    by listing { $count ->
        [one] the one position
       *[other] all { $count } positions
    }
Way-Sum = as a sum, whose addends are proved { $ways }
Way-Decided = by automata
Way-FromPattern = from the game's pattern, itself proved { $way }
