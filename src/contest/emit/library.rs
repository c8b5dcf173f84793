//! The helper functions of emitted programs. A program gets those that it calls.

use super::Language;

/// Each helper's name, and its text in C++, Python and Rust. One may call only those above it.
#[rustfmt::skip]
const HELPERS: &[(&str, [&str; 3])] = &[
    ("min", ["Int min(Int a, Int b) { return a < b ? a : b; }", "", "fn min(a: Int, b: Int) -> Int { a.min(b) }"]),
    ("max", ["Int max(Int a, Int b) { return a > b ? a : b; }", "", "fn max(a: Int, b: Int) -> Int { a.max(b) }"]),
    ("absolute", ["Int absolute(Int n) { return n < 0 ? -n : n; }", "", "fn absolute(n: Int) -> Int { n.abs() }"]),
    ("floor_mod", ["Int floor_mod(Int a, Int b) { return (a % b + b) % b; }", "", "fn floor_mod(a: Int, b: Int) -> Int { (a % b + b) % b }"]),
    ("floor_div", ["Int floor_div(Int a, Int b) { return (a - floor_mod(a, b)) / b; }", "", "fn floor_div(a: Int, b: Int) -> Int { (a - floor_mod(a, b)) / b }"]),
    ("power", ["Int power(Int a, Int e) {  // stops growing near 2^126\n    Int result = 1, top = Int(1) << 126;\n    while (e-- > 0) result = a != 0 && absolute(result) > top / absolute(a) ? top : result * a;\n    return result;\n}", "",
        "fn power(a: Int, e: Int) -> Int { a.checked_pow(e as u32).unwrap_or(1 << 126) }"]),
    ("shift_right", ["Int shift_right(Int a, Int bits) { return a >> int(min(bits, 127)); }", "", "fn shift_right(a: Int, bits: Int) -> Int { a >> bits.min(127) }"]),
    ("gcd", ["Int gcd(Int a, Int b) { return b ? gcd(b, a % b) : absolute(a); }", "from math import gcd", "fn gcd(a: Int, b: Int) -> Int { if b == 0 { a.abs() } else { gcd(b, a % b) } }"]),
    ("isqrt", ["Int isqrt(Int n) {\n    Int root = 0;\n    for (Int bit = Int(1) << 62; bit; bit >>= 1)\n        if ((root + bit) * (root + bit) <= n) root += bit;\n    return root;\n}", "from math import isqrt",
        "fn isqrt(n: Int) -> Int {\n    (0..63).rev().fold(0, |root: Int, bit| if (root | 1 << bit).pow(2) <= n { root | 1 << bit } else { root })\n}"]),
    ("ctz", ["Int ctz(Int n) { return n % 2 ? 0 : 1 + ctz(n / 2); }", "def ctz(n):\n    return (n & -n).bit_length() - 1", "fn ctz(n: Int) -> Int { n.trailing_zeros().into() }"]),
    ("popcount", ["Int popcount(Int n) { return n ? (n & 1) + popcount(n / 2) : 0; }", "def popcount(n):\n    return bin(n).count(\"1\")", "fn popcount(n: Int) -> Int { n.abs().count_ones().into() }"]),
    ("bit_length", ["Int bit_length(Int n) { return n ? 1 + bit_length(n / 2) : 0; }", "def bit_length(n):\n    return n.bit_length()", "fn bit_length(n: Int) -> Int { (128 - n.abs().leading_zeros()).into() }"]),
    ("len", ["template <class T> Int len(const std::vector<T>& xs) { return xs.size(); }", "", "fn len<T>(xs: &[T]) -> Int { xs.len() as Int }"]),
    ("item", ["template <class T> T item(const std::vector<T>& xs, Int i) { return xs[i < 0 ? i + len(xs) : i]; }", "",
        "fn item<T: Clone>(xs: &[T], i: Int) -> T { xs[if i < 0 { i + len(xs) } else { i } as usize].clone() }"]),
    ("holds", ["template <class T, class U> bool holds(const std::vector<T>& xs, U x) { return std::find(xs.begin(), xs.end(), x) != xs.end(); }", "", ""]),
    ("span", ["List span(Int a, Int b) {\n    List out;\n    while (a <= b) out.push_back(a++);\n    return out;\n}", "def span(a, b):\n    return list(range(a, b + 1))", "fn span(a: Int, b: Int) -> List { (a..=b).collect() }"]),
    ("concat", ["List concat(List xs, const List& ys) {\n    xs.insert(xs.end(), ys.begin(), ys.end());\n    return xs;\n}", "", "fn concat(xs: &[Int], ys: &[Int]) -> List { [xs, ys].concat() }"]),
    ("slice", ["List slice(const List& xs, Int from, Int to, Int step) {\n    auto place = [&](Int i) { return min(max(i < 0 ? i + len(xs) : i, -(step < 0)), len(xs) - (step < 0)); };\n    List out;\n    for (Int i = place(from); (place(to) - i) * step > 0; i += step) out.push_back(xs[i]);\n    return out;\n}", "",
        "fn slice(xs: &[Int], from: Int, to: Int, step: Int) -> List {\n    let place = |i: Int| if i < 0 { i + len(xs) } else { i }.clamp(step.clamp(-1, 0), len(xs) + step.clamp(-1, 0));\n    (0..).map(|k| place(from) + k * step).take_while(|i| (place(to) - i) * step > 0).map(|i| xs[i as usize]).collect()\n}"]),
    ("zip", ["std::vector<std::pair<Int, Int>> zip(const List& xs, const List& ys) {\n    std::vector<std::pair<Int, Int>> out;\n    for (Int i = 0; i < min(len(xs), len(ys)); i++) out.push_back({xs[i], ys[i]});\n    return out;\n}", "",
        "fn zip(xs: &[Int], ys: &[Int]) -> Vec<(Int, Int)> { xs.iter().copied().zip(ys.iter().copied()).collect() }"]),
    ("enumerate", ["auto enumerate(const List& xs) { return zip(span(0, len(xs)), xs); }", "", "fn enumerate(xs: &[Int]) -> Vec<(Int, Int)> { zip(&span(0, len(xs)), xs) }"]),
    ("min_of", ["Int min_of(const List& xs) { return *std::min_element(xs.begin(), xs.end()); }", "min_of = min", "fn min_of(xs: &[Int]) -> Int { *xs.iter().min().unwrap() }"]),
    ("max_of", ["Int max_of(const List& xs) { return *std::max_element(xs.begin(), xs.end()); }", "max_of = max", "fn max_of(xs: &[Int]) -> Int { *xs.iter().max().unwrap() }"]),
    ("sum_of", ["Int sum_of(const List& xs) { return std::accumulate(xs.begin(), xs.end(), Int(0)); }", "sum_of = sum", "fn sum_of(xs: &[Int]) -> Int { xs.iter().sum() }"]),
    ("xor_of", ["Int xor_of(const List& xs) { return std::accumulate(xs.begin(), xs.end(), Int(0), [](Int a, Int b) { return a ^ b; }); }", "def xor_of(xs):\n    total = 0\n    for x in xs:\n        total ^= x\n    return total", "fn xor_of(xs: &[Int]) -> Int { xs.iter().fold(0, |a, b| a ^ b) }"]),
    ("gcd_of", ["Int gcd_of(const List& xs) { return std::accumulate(xs.begin(), xs.end(), Int(0), [](Int a, Int b) { return gcd(a, b); }); }", "def gcd_of(xs):\n    return gcd(*xs)", "fn gcd_of(xs: &[Int]) -> Int { xs.iter().fold(0, |a, &b| gcd(a, b)) }"]),
    ("count_of", ["Int count_of(const List& xs, Int x) { return std::count(xs.begin(), xs.end(), x); }", "def count_of(xs, x):\n    return xs.count(x)", "fn count_of(xs: &[Int], x: Int) -> Int { xs.iter().filter(|&&y| y == x).count() as Int }"]),
    ("any_of", ["Int any_of(const List& xs) { return count_of(xs, 0) < len(xs); }", "any_of = any", "fn any_of(xs: &[Int]) -> Int { (count_of(xs, 0) < len(xs)).into() }"]),
    ("all_of", ["Int all_of(const List& xs) { return count_of(xs, 0) == 0; }", "all_of = all", "fn all_of(xs: &[Int]) -> Int { (count_of(xs, 0) == 0).into() }"]),
    ("factors", ["List factors(long long n) {\n    List out;\n    for (long long p = 2; p * p <= n; p++)\n        for (; n % p == 0; n /= p) out.push_back(p);\n    if (n > 1) out.push_back(n);\n    return out;\n}",
        "def factors(n):\n    out, p = [], 2\n    while p * p <= n:\n        while n % p == 0:\n            out.append(p)\n            n //= p\n        p += 1\n    return out + [n] * (n > 1)",
        "fn factors(mut n: Int) -> List {\n    let (mut out, mut p) = (Vec::new(), 2);\n    while p * p <= n {\n        if n % p == 0 { out.push(p); n /= p } else { p += 1 }\n    }\n    out.extend((n > 1).then_some(n));\n    out\n}"]),
    ("is_prime", ["Int is_prime(Int n) { return len(factors(n)) == 1; }", "def is_prime(n):\n    return int(len(factors(n)) == 1)", "fn is_prime(n: Int) -> Int { (len(&factors(n)) == 1).into() }"]),
    ("divisors", ["List divisors(Int n) {\n    std::set<Int> out;\n    for (Int d = 1; d * d <= n; d++)\n        if (n % d == 0) out.insert({d, n / d});\n    return List(out.begin(), out.end());\n}",
        "def divisors(n):\n    return sorted({e for d in range(1, isqrt(n) + 1) if n % d == 0 for e in (d, n // d)})",
        "fn divisors(n: Int) -> List {\n    let out: std::collections::BTreeSet<Int> = (1..=isqrt(n)).filter(|d| n % d == 0).flat_map(|d| [d, n / d]).collect();\n    out.into_iter().collect()\n}"]),
    ("primes", ["List primes(Int n) {\n    static List all;\n    for (static Int next = 2; next <= n; next++)\n        if (is_prime(next)) all.push_back(next);\n    return List(all.begin(), std::upper_bound(all.begin(), all.end(), n));\n}",
        "def primes(n):\n    return [p for p in range(2, n + 1) if is_prime(p)]",
        "fn primes(n: Int) -> List { (2..=n).filter(|&p| is_prime(p) == 1).collect() }"]),
    ("digits", ["List digits(Int n, Int base) {\n    List out = n < base ? List{} : digits(n / base, base);\n    out.push_back(n % base);\n    return out;\n}", "def digits(n, base):\n    return [n] if n < base else digits(n // base, base) + [n % base]",
        "fn digits(n: Int, base: Int) -> List {\n    let mut out = if n < base { List::new() } else { digits(n / base, base) };\n    out.push(n % base);\n    out\n}"]),
    ("mex", ["Int mex(const List& xs) {\n    std::vector<bool> seen(xs.size() + 1);\n    for (Int x : xs)\n        if (x < len(xs)) seen[x] = true;\n    return std::find(seen.begin(), seen.end(), false) - seen.begin();\n}", "def mex(xs):\n    return min(set(range(len(xs) + 1)) - set(xs))",
        "fn mex(xs: &[Int]) -> Int {\n    let mut seen = vec![false; xs.len() + 1];\n    xs.iter().filter(|&&x| x < len(xs)).for_each(|&x| seen[x as usize] = true);\n    seen.iter().position(|seen| !seen).unwrap() as Int\n}"]),
];

/// The helpers that `code` needs, directly or through each other.
pub(super) fn helpers(code: &str, language: Language) -> Vec<&'static str> {
    let mut callers = code.to_owned();
    let mut needed = Vec::new();
    for (name, texts) in HELPERS
        .iter()
        .rev()
        .filter(|(_, texts)| !texts[language as usize].is_empty())
    {
        let starts_word = |(at, _): (usize, &str)| {
            !callers[..at].ends_with(|c: char| c.is_alphanumeric() || "_.:".contains(c))
        };
        if callers.match_indices(&format!("{name}(")).any(starts_word) {
            callers += &format!("\n{}", texts[language as usize]);
            needed.insert(0, texts[language as usize]);
        }
    }
    needed
}
