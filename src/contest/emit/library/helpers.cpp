const ll INF = ((ll(1) << (8 * sizeof(ll) - 2)) - 1) * 2 + 1;

ll magnitude(ll n) { return n < 0 ? -n : n; }

ll floor_mod(ll a, ll b) { return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b; }

ll floor_div(ll a, ll b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }

ll power(ll a, ll n) { return n == 0 ? 1 : n % 2 ? a * power(a, n - 1) : power(a * a, n / 2); }

ll gcd(ll a, ll b) { return b ? gcd(b, a % b) : a; }

ll isqrt(ll n) {
    ll root = ll(sqrt((long double)n));
    if (root > 0) root = (root + n / root) / 2;
    while (root > 0 && root > n / root) root--;
    return root;
}

ll popcount(ll n) { return n ? 1 + popcount(n & (n - 1)) : 0; }

ll ctz(ll n) { return n && n % 2 == 0 ? 1 + ctz(n / 2) : 0; }

ll bit_length(ll n) { return n ? 1 + bit_length(n / 2) : 0; }

string str(ll n) {
    if (n < 0) return char('-') + str(-n);
    return (n > 9 ? str(n / 10) : string()) + char('0' + n % 10);
}

string text_of(char c) { return string(c != 0, c); }

template <class T> T sorted(T xs) {
    sort(xs.begin(), xs.end());
    return xs;
}

template <class T> T reversed(const T &xs) { return T(xs.rbegin(), xs.rend()); }

template <class T> T slice(const T &xs, ll from, ll to) {
    ll n = xs.size();
    from = min(n, max<ll>(0, from < 0 ? from + n : from));
    to = min(n, max(from, to < 0 ? to + n : to));
    return T(xs.begin() + from, xs.begin() + to);
}

template <class T> T every(const T &xs, ll step) {
    T kept;
    for (ll i = 0; i < (ll)xs.size(); i += step) kept.push_back(xs[i]);
    return kept;
}

template <class T> T joined(T xs, const T &ys) {
    xs.insert(xs.end(), ys.begin(), ys.end());
    return xs;
}

template <class T> T repeated(const T &xs, ll times) {
    T all;
    while (times--) all.insert(all.end(), xs.begin(), xs.end());
    return all;
}

template <class T> T put(T xs, ll i, const typename T::value_type &x) {
    xs[i] = x;
    return xs;
}

template <class T> T drop(T xs, ll i) {
    xs.erase(xs.begin() + i);
    return xs;
}

template <class T> bool contains(const T &xs, const typename T::value_type &x) {
    return find(xs.begin(), xs.end(), x) != xs.end();
}

template <class T> T least(const vector<T> &xs) { return *min_element(xs.begin(), xs.end()); }

template <class T> T greatest(const vector<T> &xs) { return *max_element(xs.begin(), xs.end()); }

template <class T, class U> vector<T> converted(const vector<U> &xs) { return vector<T>(xs.begin(), xs.end()); }

template <class T, class U> vector<vector<T> > converted_rows(const vector<vector<U> > &rows) {
    vector<vector<T> > all;
    for (size_t i = 0; i < rows.size(); i++) all.push_back(converted<T>(rows[i]));
    return all;
}
