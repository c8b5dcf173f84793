import doctest
import pickle
import random
import signal
import subprocess
import sys
import threading
import time

import numpy
import pytest
import sprague

FUEL = 20_000_000_000
ENDLESS = "position a, b; move a + 1, b; move a, b + 1"


def test_the_package_explains_itself_truly():
    result = doctest.testmod(sprague)
    assert result.attempted and not result.failed


def test_the_command_is_installed():
    ran = subprocess.run(["sprague", "solve", "nim", "3", "6", "9"], capture_output=True)
    assert ran.stdout.decode() == sprague.solve("nim", 3, 6, 9).text
    assert subprocess.run(["sprague", "solve", "nim", "x"], capture_output=True).returncode == 2


def test_integers_have_any_size():
    huge = 7**6000
    answer = sprague.solve("nim", huge, numpy.int64(5), fuel=FUEL)
    assert (answer.grundy, answer.move.to) == (huge ^ 5, (5,))
    with pytest.raises(TypeError, match="1e18"):
        sprague.solve("nim", 1e18)


def test_positions_are_fields_tuples_lists_and_strings():
    assert sprague.solve("wythoff", (1, 2), (3, 5)).outcome == "second"
    assert sprague.solve("staircase-nim", [0, 2]).move.to == ([2, 0],)
    assert sprague.solve("turning-turtles", "TH").move.to == ("TT",)
    assert sprague.solve("toads-and-frogs", "t.", mover="right").outcome == "second"
    assert sprague.solve("either-end").score == 10
    assert len(sprague.solve("nim", 1, 1, 1, all_moves=True).moves) == 3


def test_params_go_in_and_come_out():
    game = sprague.Game.named("subtraction", S=range(1, 10**12))
    assert game.params == {"S": range(1, 10**12)}
    assert game.with_params(S={2}).solve(2).wins
    with pytest.raises(sprague.InvalidError, match="no param named `k`"):
        game.with_params(k=1)


def test_an_answer_has_no_truth_value():
    with pytest.raises(TypeError):
        bool(sprague.solve("nim", 0))


def test_an_error_has_its_place_in_either_language():
    rules = "# 取石子\nposition n\nmove n - 步"
    sprague.set_locale("zh")
    try:
        with pytest.raises(sprague.InvalidError) as caught:
            sprague.Game(rules)
    finally:
        sprague.set_locale("en")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, rules[error.place], error.message) == (3, "步", "未定义的名字 `步`")
    assert "move n - 步" in str(error)


def test_doubts_are_warnings_and_limits_are_unknown():
    with pytest.warns(sprague.GameWarning, match="xor"):
        sprague.check("nim", "grundy == n", when="n < 10^9", fuel=FUEL)
    with pytest.raises(sprague.UnknownError):
        sprague.solve(ENDLESS, 0, 0, fuel=10**8)


def test_a_file_from_notepad_opens(tmp_path):
    path = tmp_path / "石子.game"
    path.write_bytes("# 取石子\r\nposition n\r\nmove n - 2\r\n".encode("utf-16"))
    assert sprague.solve(path, 7).grundy == 1


def test_numpy_shares_the_bytes_of_a_table():
    table = sprague.table("nim", range(100, 400))
    first, second = numpy.asarray(table), numpy.asarray(table)
    assert numpy.shares_memory(first, second)
    del table
    assert first.dtype == numpy.int16
    assert first.tolist() == list(range(100, 400))


def test_an_array_marks_gaps_and_outcomes():
    scores = sprague.Game.named("either-end", row=[1, 200, 1]).table(4, 4)
    assert (scores[0, 3], scores[3, 0]) == (-198, None)
    assert numpy.asarray(scores)[[0, 3], [3, 0]].tolist() == [-198, scores.missing]
    loops = sprague.Game.named("token-on-a-graph", adj=[[0], [2], []]).table(3, of="outcomes")
    assert loops.has_outcomes
    assert list(loops) == ["draw", "first", "second"]
    assert numpy.asarray(loops).tolist() == [0, 1, -1]
    with pytest.raises(IndexError):
        loops[3]


def test_a_table_is_a_picture(tmp_path):
    table = sprague.table("wythoff", 20, 20)
    assert table._repr_png_().startswith(b"\x89PNG")
    table.save(tmp_path / "table.svg")
    assert "Wythoff" in (tmp_path / "table.svg").read_text()


def test_patterns_claims_and_programs():
    found = sprague.find("kayles", fuel=FUEL)
    assert (found.grundy.basis, found.grundy.period, found.score) == ("proved", 12, None)
    assert sprague.check("bash", "loses == (n % (k + 1) == 0)", when="k > 0", all_params=True)
    assert not sprague.check("wythoff", "wins")
    assert sprague.check("wythoff", "wins").counterexample == (0, 0)
    program = sprague.emit("bash", "python", words=["Y", "N"], fuel=FUEL)
    ran = subprocess.run([sys.executable, "-c", program], input=b"2 4 5", capture_output=True)
    assert ran.stdout.split() == [b"N", b"Y"]
    game = sprague.Game("position n; move n - 1; input cases: n; output grundy")
    assert game.judge("2 4 5") == "0\n1\n"


def test_a_function_agrees_with_the_same_rules():
    chance = random.Random(1)
    for _ in range(20):
        takes = chance.sample(range(1, 8), 3)
        misere = chance.random() < 0.3
        rules = f"position n; move n - s for s in {takes}" + "; misere" * misere

        def moves(n, takes=takes):
            return (n - take for take in takes if take <= n)

        function = sprague.FunctionGame(moves, misere=misere)
        assert function.table(40).tolist() == sprague.table(rules, 40).tolist()
        parts = [chance.randrange(30) for _ in range(1 if misere else 3)]
        own, written = function.solve(*parts), sprague.solve(rules, *parts)
        assert (own.outcome, own.grundy) == (written.outcome, written.grundy)
        assert (own.move is None) == (written.move is None)
        if own.move:
            parts[own.move.part : own.move.part + 1] = own.move.to
            assert not sprague.solve(rules, *parts).wins


def test_a_function_may_go_deep_raise_or_cycle():
    assert sprague.solve(lambda n: [n - 1] * (n > 0), 100_001).wins
    assert sprague.solve(lambda row: [row[1:]] if row else [], [5, 6, 7]).move.to == ([6, 7],)
    assert sprague.table(lambda left, right: [], 2, 2).tolist() == [[0, 0], [0, 0]]
    with pytest.raises(ZeroDivisionError):
        sprague.solve(lambda n: [n - n // n], 5)
    with pytest.raises(sprague.UnknownError, match="cycle"):
        sprague.solve(lambda n: [1 - n], 0)
    with pytest.raises(TypeError, match="need rules"):
        sprague.find(lambda n: [])


@pytest.mark.parametrize("game", [ENDLESS, lambda a, b: [(a + 1, b)]])
def test_other_threads_run_and_ctrl_c_stops_the_work(game):
    def interrupt():
        time.sleep(0.5)
        signal.raise_signal(signal.SIGINT)

    # A shell that starts the tests in the background has them ignore Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        sprague.solve(game, 0, 0, time_limit=3600)
