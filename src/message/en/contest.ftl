## A judge's format

Unposed-NoInput = the rules have no `input` line
Unposed-InputHelp = say what the judge gives and wants, as in `input cases: n` and `output "YES" if wins else "NO"`
Unposed-MissingField = the input does not give the field `{ $field }`, which has no default
Unposed-FieldOfParts = each of the parts has its own `{ $field }`, so the output can read it only through `parts`
Unspelled-Mismatch = `{ $name }` cannot be read in this way; write it like `{ $example }`
Unspelled-NoFields = there is no field left for `parts` to read
NoLayout-NestedField = without an `input` line, the input cannot hold the field `{ $field }`, whose items are lists or strings
NoLayout-NotNumbers = `--count-numbers` needs a position of integers alone
    .page = a count of numbers needs a position of integers alone
NoLayout-HasInput = the rules have an `input` line, so --sum, --layout and --words do not apply
    .page = the rules have an `input` line, which gives the format
BuiltIn-Unknown = there is no judge for `{ $name }`
BuiltIn-Known = name a rule file with an `input` line, or one of { $names }
BuiltIn-Draft =
    The machine always takes the best partner of a general of yours, so you can never have a general's best pair.
    Draft general { $general }. The machine takes { $taken }; then draft general { $partner }, for { $score }, the largest second-best score.
    A higher score is the best pair of both its generals. When the machine takes one of such a pair, draft the other.

## Reading an input

BadInput-OnLine = line { $line }
BadInput-InCase = line { $line }, case { $case }
BadInput-Ends = the input ends before { $item }
BadInput-NoNumber = `{ $word }` is not a number; it should be { $item }
BadInput-BadLength = { $item } cannot have { $length } for a count
BadInput-WrongWord = { $item } should have { $length ->
    [one] 1 letter
   *[other] { $length } letters
}, but it is `{ $word }`
BadInput-NoVertex = { $item } names the vertex { $vertex }, but they go from { $first } to { $last }
BadInput-GoesOn = the input goes on after its last case; the rest is ignored
BadInput-Count = the count of cases
BadInput-Entry = `{ $name }`
BadInput-Item = item { $number } of { $of }
BadInput-Edge = edge { $number } of { $of }
Judged-Part = part { $number }
Judged-Case = Case { $number }:
Judged-Outside = the input breaks the limit `{ $limit }`
Judged-Lacks = the output reads `{ $name }`, and this position has none
Judged-LargeStart = the `start` position is too large to build
Judged-Conjectured = { $count ->
    [one] the answer to 1 case rests
   *[other] the answers to { $count } cases rest
} on a conjecture

## Stress tests

Mishap-Crashed = it crashed ({ $status })
Mishap-TimedOut = it timed out after { $seconds } s
Mishap-Flooded = it printed more than { $megabytes } MB
Tested-Wrote = Wrote { $count } tests (seed { $seed }).
Tested-Passed = Passed all { $count } tests (seed { $seed }).
Tested-Shortfall = Numbers stayed near or below { $top }, and lists may have stayed short, since larger positions could not be solved.
Tested-Conjectured = The expected answers of { $count } tests rest on a conjecture.
Tested-Failed = The program failed: { $reason } (seed { $seed }).
Tested-NoTests = no position within the limits could be made and solved
Reason-Wrong = it gave a wrong answer
Reason-Saying = { $mishap }, saying: { $words }

## Emitted programs

Refusal-Unwritable = `{ $code }` has no counterpart in a program
Refusal-MixedTypes = an expression of the rules mixes types that a program must keep apart
Refusal-MixedTypesIn = `{ $code }` mixes types that a program must keep apart
Refusal-NoSuchValue = the output reads something that no method here gives
Refusal-BackwardSlice = a slice that runs backwards may have no bounds in a program
Refusal-TooLong = the program would be too long
Refusal-Overflow = its numbers may pass 128 bits; tighten the limits, or use --lang python
    .page = its numbers may pass 128 bits; tighten the limits, or choose Python
Refusal-TooSlow = no law was found that covers the limits, and a search would not meet them; a `claim` line with the formula, tighter limits or fewer positions may help
Refusal-MayCycle = it needs Grundy values, and play could not be shown to end
Refusal-NoLawOfSums = the law that was found does not speak of sums
Refusal-NoRecipe = the law that was found has no form that a program can use
Refusal-NoZero = with `until zero`, a case must start with a number
Refusal-NoCases = no input could be found that meets the limits
Refusal-GraphArgument = a function cannot take a graph
Refusal-WideArgument = a C++ function takes strings of ASCII alone; name their letters in a `limit` line
Refusal-Stopped = { $stop }
Unemitted-Whole = no program was written: { $cause }
Unemitted-WithoutLimits = no pattern was found that a program can use; give `input` and `limit` lines, or --bound N for one that fills a table up to N
    .page = no pattern was found that a program can use; give `input` and `limit` lines, or the number up to which a table is to be filled
Unemitted-NotBasic = a program for rules with `again`, `payoff` or `draw if` must search; give `input` and `limit` lines, or --bound N for one that fills a table up to N
    .page = a program for rules with `again`, `payoff` or `draw if` must search; give `input` and `limit` lines, or the number up to which a table is to be filled
Unemitted-BadName = `{ $name }` cannot be the name of a function
Unemitted-BadBound = the bound cannot be negative
Header-Basis = Written by Sprague. Basis: { $basis }.
Header-Proved = proved
Header-Conjectured = conjectured, and not proved. It fits the { $checked } positions that were checked
Header-Computed = computed from the rules
Header-Stated = the `output` line alone, which asks nothing of play
Header-Pattern = Pattern: { $sentence }.
Header-Sum = The position is a sum of simpler games, whose Grundy values are combined by xor.
Header-Acyclic = The graph must have no cycle.
Header-Params = Params: { $params }.
Header-Limits = Safe for { $ranges }.
Header-Range = { $name } in { $range }
Header-Length = len({ $name }) in { $range }
