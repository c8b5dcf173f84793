# What the engines and the front ends say.

## How values were computed

Technique-Takes = all rules: take-and-break kernel, { $block } heaps at a time ({ $vectors })
Technique-TakesAndSplits = all rules: take-and-break kernel, { $block } heaps at a time, with rare and common values ({ $vectors })
Technique-Rays = all rules: flat table, a set of values for each ray
Technique-PushedLosses = all rules: flat table, outcomes as bits, pushed forward from the losing positions
Technique-Runs = all rules: values kept as { $runs } intervals, each worked out a stretch at a time
Technique-PlainSearch = search of { $positions } packed positions, with moves by the plain evaluator
CodeTechnique-Lines = line { $line }: flat table, a set of values for each line in direction ({ $direction })
CodeTechnique-Windows = line { $line }: flat table, a sliding maximum for each line in direction ({ $direction })
CodeTechnique-Mirrored = all rules: the game is symmetric, so half of the table is copied from the other half
CodeTechnique-Sieve = `{ $name }` is read from a sieve
CodeTechnique-CompiledDef = `{ $name }` is compiled, and the results of its longer calls are memoised
CodeTechnique-MoveByMove = line { $line }: flat table, machine code, one move at a time
CodeTechnique-OutcomesFromValues = all rules: flat table of Grundy values
CodeTechnique-TableDeclined = no flat table, because { $reason }
CodeTechnique-TableTooLarge = no flat table, because the memory limit was reached
CodeTechnique-Search = search of { $positions } packed positions, with moves by machine code
CodeTechnique-SearchDeclined = search of { $positions } packed positions, with moves by the plain evaluator, because { $reason }

## Tricks

Applied-Line = line { $line }: { $trick }
Trick-PrefixSums = prefix sums in place of adding up a stretch of a list
Trick-JoinedLoops = a loop runs over a comprehension without building it
Trick-Cases = the rule is split into cases, each with a loop of its own
Trick-Equation = a loop is solved for its variable, from an equation
Trick-Divisors = a loop is solved for its variable, and runs over divisors alone
Trick-Residue = a loop is solved for its variable, and runs over one residue class alone
Trick-Bound = a loop is solved for its variable, and ends where an inequality does
Trick-Hoisted = what does not depend on a loop is evaluated before it
Trick-EqualParts = equal parts cancel in pairs
Trick-EqualQuotients = equal quotients are grouped

## Checkpoints

cannot-resume = cannot resume from { $path }: { $reason }
name-another-checkpoint = the file is left as it is; to start again, name another one
table-resumed = resuming from { $path }
table-kept = the work so far is saved in { $path }; the same command goes on from there
table-not-kept = warning: this table is filled by search, which no checkpoint can hold
Unusable-Foreign = it is not a checkpoint
Unusable-OtherVersion = it is in version { $version } of the format, which this Sprague does not know
Unusable-Damaged = it is damaged or cut short
Unusable-OtherGame = it is for another game: the rules, the params or the mover differ
Unusable-Unfit = { $misfit }
Misfit-OtherMeasure = one of the two tables has outcomes alone, and the other has values
Misfit-OtherRanges = it is for other ranges, and this kind of table cannot be extended
Misfit-Unsound = it holds what no table of this game does

## Why there is no machine code

Declined-LargeConstant = a constant passes 64 bits
Declined-LongConstant = a constant list is too long
Declined-TextForPosition = a string stands where a position is needed
Declined-ListForInteger = a list or string stands where an integer is needed
Declined-IntegerForList = an integer stands where a list is needed
Declined-MixedTypes = values of different types are mixed
Declined-OperatorOnLists = an operator is used on lists
Declined-AlwaysEmpty = a list is always empty
Declined-UnboundVariable = a variable is not bound
Declined-UnknownName = a name has no value
Declined-NoArguments = a call has no arguments
Declined-LongRules = the rules are too long
Declined-NarrowProcessor = machine code needs a 64-bit processor
Declined-ScantMemory = the system has too little memory
Declined-Freed = the code is freed
Declined-FarMoves = moves lead far outside the table
Declined-Cycle = play can cycle
Declined-Fails = a position in the table overflows or has an error
Declined-NoPosition = this is not a position
Declined-NestedField = the field `{ $name }` holds lists or strings
Declined-Recursive = `{ $name }` is called with too many types of argument
Declined-Builtin = `{ $name }` has no machine code
Declined-Cranelift = Cranelift failed: { $error }

## Reading text

NotText-UnknownEncoding = this is not text in UTF-8, UTF-16 or GBK; save it as UTF-8
NotText-ControlByte = found the control byte { $byte }, so this is binary data, not text
NotText-LongLine = the line is longer than { $megabytes } MB

## Remarks of the command line

Remark-ScantMemory = note: the system gives this process only about { $megabytes } MB, which is less than the memory limit
Remark-IgnoredKeys =
    warning: input line { $line }: { $count ->
        [one] the key { $keys } is not understood, and is
       *[other] the keys { $keys } are not understood, and are
    } ignored; the keys are { $known }

## The scope of a verdict

VerdictScope-AllParams = for every value of the integer params
VerdictScope-Params = for { $values }

automata-too-large = the automata grow too large
automata-need-binary = bit operators need base 2, and the pattern is in other digits
digits-high-first = base-{ $base } digits, highest first
digits-low-first = base-{ $base } digits, lowest first
digits-fibonacci = Zeckendorf digits (the places are the Fibonacci numbers 1, 2, 3, 5, 8, ...), highest first
digits-pell = Pell digits (places 1, 2, 5, 12, 29, ...), highest first
stop-time = the time limit was reached
stop-memory = the memory limit was reached
stop-cancelled = the work was cancelled
stop-fuel = the limit on work was reached
score-of-cycle = play can cycle, so the score is not defined
search-is-long = the search is long
too-many-moves = a position has too many moves to list
table-needs-integers = a table needs a position of up to { $most } integers
play-can-cycle = play can cycle
portable-code = portable code
