istream &operator>>(istream &in, i128 &n) {
    std::string word;
    in >> word;
    n = 0;
    for (size_t i = 0; i < word.size(); i++)
        if (word[i] >= '0') n = n * 10 + (word[0] == '-' ? '0' - word[i] : word[i] - '0');
    return in;
}

ostream &operator<<(ostream &out, i128 n) {
    if (n < 0) return out << '-' << -n;
    if (n > 9) out << n / 10;
    return out << int(n % 10);
}

istream &operator>>(istream &in, wstring &text) {
    string bytes;
    in >> bytes;
    text.clear();
    for (size_t i = 0; i < bytes.size(); i++) {
        unsigned char byte = bytes[i];
        if (byte / 64 == 2 && i > 0) text[text.size() - 1] = text[text.size() - 1] << 6 | (byte & 63);
        else text += wchar_t(byte & (byte < 128 ? 127 : byte < 224 ? 31 : byte < 240 ? 15 : 7));
    }
    return in;
}

ostream &operator<<(ostream &out, const wstring &text) {
    for (size_t i = 0; i < text.size(); i++) {
        int code = text[i], more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        out << char(more ? 0xff80 >> more | code >> 6 * more : code);
        while (more--) out << char(128 | (code >> 6 * more & 63));
    }
    return out;
}
