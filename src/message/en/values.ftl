# Canonical forms, genera, and sums of different games.

## Expressions

the-expression = the expression
the-cooling = the cooling
the-heating = the heating
the-other-value = the other value
value-unexpected = expected { $wanted }, but found `{ $found }`
value-ends-early = the expression ends where { $wanted } was expected
value-wanted = a value
value-wanted-sign = `+`, `-` or the end
value-wanted-digits = a digit
value-wanted-separator = `,`, `|` or `{ "}" }`
value-wanted-power = a power of up needs a count of at least 1
value-examples = values are written like `-3/4`, `*2`, `1^*`, `+-1`, `Tiny(2)` or `{ "{" }3||2|1{ "}" }`
value-is-loopy = this stands for endless play, and a game with cycles has no such value
value-without-bar = these braces have no `|` between Left's options and Right's
value-equal-bars = this run of bars is as long as another, so it is not clear which parts the two sides; make one longer, or add braces
value-not-dyadic = the denominator of a value must be a power of 2
value-bad-count = this must be a whole number from 0 to { $most }
value-long-number = a number may have at most { $most } digits
value-too-nested = the expression passes the limit of { $most } levels of brackets
value-too-large = the value passes a limit of size: its options are too many, or lie too deep
bad-cooling = a value can be cooled only by a number that is at least 0, and not by { $tax }
expression-has-no-game = --of takes no game, so it cannot go with --misere, -e or -p

## Games that have no value

cycle-has-no-value = play can return to { $position }, and a game with cycles has no such value
scores-have-no-value = the game `{ $name }` is played for points, so its positions have no values that add
endings-have-no-value = the game `{ $name }` has a line that ends the whole game, so its positions have no values that add
again-has-no-value = in the game `{ $name }` a player may move again, so its positions have no values that add
partisan-has-no-genus = the game `{ $name }` is partisan and misère, so it has neither canonical forms nor genera
misere-has-genus = a misère position has a genus, and no value of normal play
genus-needs-misere = only a misère position has a genus
genus-has-no-operations = a genus cannot be cooled, heated or compared
genus-has-no-thermograph = a misère position has no thermograph
values-are-no-numbers = not all of these values are integers, so they can be shown only as a grid, as CSV or as JSON
GaveUp-NoValue = { $stop } before the value was found; { $advice }

## Sums of different games

mixed-plays = { $misere } is misère and { $normal } is not, so their sum has no one way to end
mixed-needs-values = a sum of different games is answered by its values; to have it searched, write the games as one, with a field that says which a part is
mixed-has-no-extras = a sum of different games cannot go with --all-moves, --length, --tree, --graph or --batch
game-read-as-position = `{ $name }` is read as a position here, and not as a game
add-with-plus = to add that game, write `--plus "{ $name } POSITION"`
line-of-game = { $name }, { $origin }
mixed-move = The move { $change } comes from { $origin }.

## A value and its measures

the-value-is = The value is { $value }.
genus-is = The genus is { $genus }.
Long-OnlyInJson = The value is too long to show; --json gives it.
    .page = The value is too long to show.
Long-Unwritable = The value is too long to write.
row-value = value
row-class = class
row-order = order
row-stops = stops
row-mean = mean
row-temperature = temperature
row-atomic-weight = atomic weight
row-birthday = birthday
row-temper = kind
class-means = { $class }: { $class ->
    [L] Left wins, whoever starts
    [R] Right wins, whoever starts
    [N] whoever starts wins
   *[P] whoever starts loses
}
stands-to = { $relation } { $other }: { $kind ->
    [less] better for Right
    [greater] better for Left
    [equal] the same in every sum
   *[confused] confused with it
}
both-stops = { $left } if Left starts, and { $right } if Right does
is-tame = tame: among tame games it acts like a position of Nim
is-wild = wild
both-grundy-values = { $normal } in normal play, and { $misere } in misère play
by-arithmetic = computed from the definitions
thermograph = Thermograph
thermograph-of = Thermograph of { $value }
thermograph-facts = mean { $mean }, temperature { $temperature }; { $basis }
thermograph-needs-picture = cannot draw a thermograph into { $path }; the name must end in .png or .svg
left-wall = Left starts
right-wall = Right starts

## Answers by values

LawWords-ValuesAdd = each part has a value, and the values add
LawWords-ValuesByLaw = { $law }
LawWords-ReducedForms = the parts are reduced to their simplest forms, and the sum of those is searched
values-add = Each part has a value, and the values add.
piece-of = piece { $piece } of { $part }
their-sum = sum
value-decides = The value { $value } is { $class ->
    [L] above 0, so Left wins whoever starts.
    [R] below 0, so Right wins whoever starts.
    [N] confused with 0, so whoever starts wins.
   *[P] that of no game at all, so whoever starts loses.
}
estimate-decides = Their means add up to { $mean }. The first move is worth at most { $temperature }, the greatest temperature, so { $side } wins whoever starts.
move-leaves-value = It leaves the value { $after }. That is at { $bound } 0, so { $side } wins moving second.
move-changes-sum = It turns { $before } into { $after }, and the sum into { $total }. That is at { $bound } 0, so { $side } wins moving second.
move-changes-term = It turns { $before } into { $after }, and { $side } still wins moving second.
values-on-masks = values: { $regions } regions on bit masks, one for all shifts and reflections
values-by-local-moves = values: { $regions } regions of the moves that could still be made
values-by-walk = values: canonical forms of { $positions } positions
reduced-by-walk = values: reduced forms of { $positions } positions

## Laws of values

title-values = Values
value-is = the value is the number { $formula }
value-is-fraction = the value is the number { $formula }, where only `//` rounds
no-law-of-values = no law gives this value, and only patterns may answer
law-of-addend = the position is a sum, with a term for { $fields }; there, { $law }
law-of-items = the position is a sum, with a term ({ $fields }) for each item; there, { $law }
value-law-where = { $sentence }, if { $domain }
values-are-not-proved = laws of values are tested against the rules at large positions, and not proved
machine-reads = if { $name } has only the letters `{ $letters }`, its value is a number: read it from the { $end }, starting from { $start } in state 1 with a unit of 1{ $states }
machine-state = . In state { $state }, { $steps }
machine-and = { "; " }
machine-step = `{ $letter }` adds { $gain } × the unit{ $halvings ->
    [0] { "" }
    [1] , halves the unit
   *[other] , quarters the unit
} and leads to state { $next }
first-values = the first values are { $values }
value-at = { $value } at { $position }
value-separator = { "; " }
