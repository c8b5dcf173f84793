# The words that learned laws are made of. `$a`, `$b` and `$c` are what a word is applied to.

## Joining words

Phrase-is = { $a } is { $b }
Phrase-picked = { $a } that are { $b }
Phrase-non-zero-items = non-zero { $a }
Phrase-items = items of { $a }
Phrase-each = the item
Phrase-map = ({ $b }, for each item of { $a })
Phrase-zip = ({ $a }, item by item)
Phrase-gather = the items of { $a } at the places { $b }
Phrase-fold = the last t, where t starts at 0 and each x of { $a } in turn makes it { $b }
Phrase-among = one of { $a } modulo { $b }
Phrase-both-runs-have = both runs of { $a } from the ends have { $b } length
Phrase-both-runs-are = the lengths of both runs of { $a } from the ends are { $b }
Phrase-marks = the marks of { $b } in { $a }
Phrase-codes = the letters of { $a }
Phrase-wins-at-once = the count of ways to win at once, up to 1
Phrase-no-win-at-once = no move wins at once
Phrase-some-win-at-once = some move wins at once
Phrase-all-balanced = at every bit, the count of ones in { $a } is a multiple of { $b } + 1
Phrase-some-unbalanced = at some bit, the count of ones in { $a } is no multiple of { $b } + 1
Phrase-all-balanced-three = at every bit, the count of ones in { $a } is a multiple of 3
Phrase-some-unbalanced-three = at some bit, the count of ones in { $a } is no multiple of 3
Phrase-equal = equal to { $a }
Phrase-unequal = not { $a }
Phrase-less = less than { $a }
Phrase-at-most = at most { $a }
Phrase-greater = greater than { $a }
Phrase-at-least = at least { $a }

## Of one number

Phrase-plus-one = { $a } plus 1
Phrase-minus-one = { $a } minus 1
Phrase-half = half of { $a }, rounded down
Phrase-twice = twice { $a }
Phrase-abs = the size of { $a }
Phrase-mod-two = { $a } modulo 2
Phrase-mod-three = { $a } modulo 3
Phrase-mod-four = { $a } modulo 4
Phrase-half-up = half of { $a }, rounded up
Phrase-negated = minus { $a }
Phrase-sign = the sign of { $a }
Phrase-square = the square of { $a }
Phrase-ctz = the count of factors 2 in { $a }
Phrase-trailing-ones = the count of trailing binary ones of { $a }
Phrase-popcount = the count of binary ones of { $a }
Phrase-bit-length = the count of binary digits of { $a }
Phrase-lowest-bit = the lowest bit of { $a }
Phrase-isqrt = the square root of { $a }, rounded down
Phrase-triangle = the sum of 1 to { $a }
Phrase-triangle-root = the greatest k whose sum of 1 to k is at most { $a }
Phrase-golden = { $a } times the golden ratio, rounded down
Phrase-prime-factors = the count of prime factors of { $a }
Phrase-is-prime = the primality of { $a }
Phrase-digit-sum = the sum of the digits of { $a }

## Of two numbers

Phrase-plus = ({ $a } plus { $b })
Phrase-minus = ({ $a } minus { $b })
Phrase-modulo = ({ $a } modulo { $b })
Phrase-over = ({ $a } over { $b }, rounded down)
Phrase-least = the lesser of { $a } and { $b }
Phrase-greatest = the greater of { $a } and { $b }
Phrase-distance = the distance between { $a } and { $b }
Phrase-xor = ({ $a } xor { $b })
Phrase-modulo-next = ({ $a } modulo 1 more than { $b })
Phrase-times = ({ $a } times { $b })
Phrase-or = the bitwise or of { $a } and { $b }
Phrase-bit-and = the bitwise and of { $a } and { $b }
Phrase-exceeds = (1 if { $a } exceeds { $b }, or else 0)
Phrase-gcd = the gcd of { $a } and { $b }

## What a number can be

Phrase-zero = 0
Phrase-non-zero = not 0
Phrase-even = even
Phrase-odd = odd
Phrase-positive = positive
Phrase-not-positive = not positive
Phrase-one = 1
Phrase-not-one = not 1
Phrase-above-one = above 1
Phrase-at-most-one = at most 1
Phrase-negative = negative
Phrase-not-negative = not negative
Phrase-thirds-0 = 0 modulo 3
Phrase-not-thirds-0 = not 0 modulo 3
Phrase-thirds-1 = 1 modulo 3
Phrase-not-thirds-1 = not 1 modulo 3
Phrase-thirds-2 = 2 modulo 3
Phrase-not-thirds-2 = not 2 modulo 3
Phrase-two = 2
Phrase-not-two = not 2
Phrase-above-two = above 2
Phrase-at-most-two = at most 2
Phrase-fourths-0 = 0 modulo 4
Phrase-not-fourths-0 = not 0 modulo 4
Phrase-fourths-low = 0 or 1 modulo 4
Phrase-fourths-high = 2 or 3 modulo 4
Phrase-fourths-1 = 1 modulo 4
Phrase-not-fourths-1 = not 1 modulo 4
Phrase-fourths-2 = 2 modulo 4
Phrase-not-fourths-2 = not 2 modulo 4
Phrase-fourths-3 = 3 modulo 4
Phrase-not-fourths-3 = not 3 modulo 4
Phrase-fourths-outer = 0 or 3 modulo 4
Phrase-fourths-inner = 1 or 2 modulo 4
Phrase-three = 3
Phrase-not-three = not 3
Phrase-above-three = above 3
Phrase-at-most-three = at most 3

## Of the items that pass a test

Phrase-count = the count of { $a }
Phrase-lead = the length of the first run of { $a }
Phrase-trail = the length of the last run of { $a }
Phrase-before = the items before the first of the { $a }
Phrase-filter = the { $a }
Phrase-runs-of = the lengths of the runs of { $a }
Phrase-places = the places of the { $a }

## From a list to a list

Phrase-sorted = { $a } in rising order
Phrase-reversed = { $a } reversed
Phrase-descending = { $a } in falling order
Phrase-even-places = every other item of { $a }, from the first
Phrase-odd-places = every other item of { $a }, from the second
Phrase-every-other-back = every other item of { $a }, back from the last
Phrase-differences = the differences of neighbours in { $a }
Phrase-gaps = the steps of { $a }, from 0
Phrase-pair-gaps = the differences within the pairs of { $a }, paired from the end
Phrase-pair-spaces = the free spaces within the pairs of { $a }, paired from the end
Phrase-less-place = { $a } with each item less its place
Phrase-runs = the lengths of the runs of equal items in { $a }
Phrase-counts = the counts of each value in { $a }
Phrase-distinct = the different values in { $a }
Phrase-squeezed = { $a } with each run cut to one item
Phrase-cancelled = what is left of { $a } when equal neighbours cancel in pairs
Phrase-prefix-sums = the prefix sums of { $a }
Phrase-prefix-xors = the prefix xors of { $a }
Phrase-neighbour-sums = the sums of neighbours in { $a }
Phrase-mirror = the mismatches of { $a } with its mirror image
Phrase-first-half = the first half of { $a }
Phrase-second-half = the second half of { $a }
Phrase-but-first = { $a } without its first item
Phrase-but-last = { $a } without its last item
Phrase-inner = { $a } without its ends
Phrase-take = the first { $b } items of { $a }
Phrase-skip = { $a } without its first { $b } items
Phrase-without-nth = { $a } without item number { $b }

## From a list to a number

Phrase-len = the length of { $a }
Phrase-sum = the sum of { $a }
Phrase-xor-all = the xor of { $a }
Phrase-min = the least of { $a }
Phrase-max = the greatest of { $a }
Phrase-min-or-zero = the least of { $a } (0 if none)
Phrase-max-or-zero = the greatest of 0 and { $a }
Phrase-first = the first of { $a }
Phrase-last = the last of { $a }
Phrase-first-or-zero = the first of { $a } (0 if none)
Phrase-second = the second of { $a } (0 if none)
Phrase-next-to-last = the last but one of { $a } (0 if none)
Phrase-middle = the middle item of { $a } (the later of two)
Phrase-lower-middle = the middle item of { $a } (the earlier of two)
Phrase-alternating = the alternating sum of { $a }
Phrase-excess = the sum of { $a } less its length
Phrase-spread = the greatest less the least of { $a }
Phrase-count-min = the count of the least item of { $a }
Phrase-count-max = the count of the greatest item of { $a }
Phrase-place-of-min = the place of the least item of { $a }
Phrase-place-of-max = the place of the greatest item of { $a }
Phrase-gcd-all = the gcd of { $a }
Phrase-or-all = the bitwise or of { $a }
Phrase-mex = the mex of { $a }
Phrase-positive-mex = the least positive number that is not in { $a }
Phrase-inversions = the count of inversions in { $a }
Phrase-records = the count of items of { $a } that exceed all before them
Phrase-rise = the length of the first rising run of { $a }
Phrase-unbalanced-three = the xor in base 3 of the binary digits of { $a }, up to 1
Phrase-at = the item of { $a } at place { $b }
Phrase-nth = item number { $b } of { $a }
Phrase-occurrences = the count of { $b } in { $a }
Phrase-unbalanced = the count of bits, up to 1, at which the ones of { $a } are no multiple of 1 more than { $b }

## Of trees and graphs

Phrase-degrees = the degrees of { $a }
Phrase-in-degrees = the in-degrees of { $a }
Phrase-components = the sizes of the components of { $a }
Phrase-depths = the depths in { $a }
Phrase-reaches = the distances to the farthest vertex in { $a }
Phrase-unmatched = the marks of the vertices that a largest matching of { $a } leaves out
Phrase-folded = the numbers on { $a }, where a leaf has 0 and any other vertex { $b } of { $c } below it
Phrase-rooted = { $a } hung from { $b }
Phrase-at-vertex = among { $a }, that of { $b }
Phrase-first-vertex = the first vertex
Phrase-last-vertex = the last vertex
Phrase-combine-max = the greatest
Phrase-combine-sum = the sum
Phrase-combine-xor = the xor
Phrase-combine-min = the least
Phrase-combine-mex = the mex
Phrase-step-same = the numbers
Phrase-step-next = 1 more than each number
Phrase-step-is-zero = a 1 for each 0
