# The text of a proof that is written out, in Markdown.

document-proof = Proof
section-game = The game
section-claim = The claim
section-argument = The argument
section-values = The values
section-rank = The rank
section-automaton = The automaton
section-conditions = The conditions
section-induction = By induction
section-walnut = Checking it with Walnut
section-z3 = Checking it with z3
any-value-of = any `{ $name }`
at-every-position = At every position:
at-every-position-with = At every position, with { $params }:
period-was-computed =
    Every move removes at most { $longest_move } tokens, and a move that leaves a heap lowers it, so play ends.
    The values g(0) to g({ $last }) were computed, and g(n + { $period }) = g(n) holds among them from n = { $from } on.
period-with-splits = Past the computed values, the larger part of a split is always in the periodic range. Adding one period to it, or taking one away, matches the splits of n with those of n plus the period, value for value. The moves that leave one heap match in the same way. The two heaps have the same mex, and induction does the rest (Guy and Smith, 1956).
period-without-splits = Past the computed values, every move from n lands in the periodic range, and the same move exists one period later. The two heaps have the same mex, and induction does the rest.
values-file = The file `values.txt` lists each heap and its value, to the end of the first period.
accepted-are-lost = the accepted set is the set of losing positions
g-is-grundy = g is the Grundy value
rank-falls = The rank `{ $rank }` falls with every move, so play ends.
rank-falls-in-order = The rank `({ $rank })`, in dictionary order, falls with every move, so play ends.
automaton-legend =
    The claim is read by this automaton, over { $digits }.
    Each label has one digit of each of ({ $tracks }). A double ring accepts, and a missing arrow rejects.
no-violations =
    The violations of each were turned into an automaton, which accepts nothing. By induction on the rank,
    { $conclusion }.
walnut-steps =
    Copy the two folders in `walnut` over Walnut's own, start Walnut, and enter `load { $name }.txt;`.
    Each `eval` of the script states one condition of the automaton, in order, and should print TRUE. The fields are x0, x1 and so on.
walnut-tie = The last one says that the automaton gives `{ $formula }`.
walnut-without-tie = The formula cannot be written in the automaton's digits, so the script speaks of the automaton alone.
z3-steps =
    Each file asks for a counterexample to a condition, or to its part about one kind of move. `z3 FILE`, or any
    solver of SMT-LIB, should print `unsat`. A condition with no file holds by the form of its terms alone.
column-file = file
column-condition = condition
addends-add =
    Each move changes one addend and reads no other, so the value is the xor of theirs (Sprague, 1935; Grundy, 1939).
    Each folder `addend-k` proves the values of one kind of addend, under the rules that move it.
zeros-of-values = These are exactly the positions of Grundy value 0, and `grundy.md` proves the values.
moves-are-known = The moves are exactly those of this game, with K = `{ $number }`.
argument-moore =
    A move lowers from 1 to K heaps (Moore, 1910). Call a position *balanced* if, at every bit, the count of heaps that have
    a one there is a multiple of K + 1.

    At the highest bit that a move changes, it only turns ones into zeros, and from 1 to K of them. So no move keeps the balance.

    From any other position, balance the bits from the highest down. Say that m heaps have been lowered so far, so that their lower
    bits are free, and that the other heaps have r ones at this bit, modulo K + 1. If r is 0, clear the bit in the m heaps. If
    m + r > K, set it in K + 1 - r of them and clear it in the rest. Otherwise clear it in them, and in r heaps more, which
    makes m + r <= K that are lowered.

    Every move lowers the sum of the heaps, so play ends.
argument-rook =
    Count rows and columns from the corner toward which the rook moves. A cell where the last mover wins is lost for the
    player to move. A cell where the last mover loses, or that is no position, is never worth moving to. Any other cell is
    lost exactly when no lost cell lies before it in its row or in its column.

    So, by induction on the rows, a row has at most one lost cell without a mark. It is the first such cell whose column has
    no lost cell in an earlier row, unless a marked lost cell comes before it in the row. While the rows have no mark and the
    columns have no lost cell, these cells follow a diagonal, so the board is swept from one mark to the next.
argument-maximum-nim =
    The bounds in the rule show that f(0) = 0, and that f(n) - f(n - 1) is always 0 or 1. By induction on n, the heaps
    n - f(n) to n have the values 0 to f(n), each once.

    - If f(n) = f(n - 1) + 1, the options of n are the heaps n - 1 - f(n - 1) to n - 1. They have the values 0 to f(n) - 1,
      so g(n) = f(n).
    - If f(n) = f(n - 1), the options are the same heaps without the first, which is n - f(n) - 1. Its value is the one that
      is missing, so g(n) = g(n - f(n) - 1).

    Either way the claim about the values holds for n too. Where f(n) = min(n, k), this gives g(n) = n % (k + 1).
argument-fraenkel =
    A move takes any number from one heap, or takes from both, so long as the two takes differ by less than K (Fraenkel, 1982).

    Let x = (2 - K + sqrt(K^2 + 4)) / 2. It is irrational, and 1 / x + 1 / (x + K) = 1. So by Beatty's theorem the numbers
    a(n) = floor(n x) and b(n) = a(n) + n K, for n >= 1, hold every positive integer just once. The lost positions are the pairs
    (a(n), b(n)) for n >= 0, in either order.

    No number is in two pairs, so no take from one heap joins two of them. Their differences are distinct multiples of K, so no take
    from both heaps does.

    Take any other position (p, q) with p <= q. If p = b(n), lower q to a(n). If p = a(n) and q > b(n), lower q to b(n). Otherwise
    p = a(n) and m = floor((q - p) / K) is less than n, and a take from both heaps reaches (a(m), b(m)).

    Every move lowers the sum of the heaps, so play ends.
argument-dynamic-nim =
    A take of t limits the next take to f(t), and the rule shows that f never falls. Let g(n) be the least take that wins
    from a heap of n, with g(0) infinite. The player to move wins exactly when the limit is at least g(n), and g(n) is the
    least t with f(t) < g(n - t). Call n a *base* if g(n) = n. The first base is 1.

    Let H be a base, and let R be the least base up to H with f(R) >= H. By induction on r, g(H + r) = g(r) for 0 < r < R:

    - A take t < r leaves H + r - t, and g(H + r - t) = g(r - t), so it wins from H + r exactly when it wins from r.
    - If no such take wins, r is a base below R. Then f(r) < H = g(H), so the take r wins.

    From H + R no take up to R wins, by the same two steps. A larger take that leaves m > 0 tokens has
    f(t) >= f(R) >= H > m >= g(m), and loses too. So H + R is the next base. If there is no such R, the induction holds for
    every r, and H is the last base.

    So g(n) is found by taking from n the greatest base that fits, again and again: it is the last base that is taken.
argument-listing = The `require` lines bound every field on both sides. Each position within those bounds was solved by exhaustive search.
