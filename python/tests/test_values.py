import pickle
from fractions import Fraction

import pytest
import sprague
from sprague import Value

UP, STAR = Value("^"), Value("*")


def test_values_have_the_usual_operators():
    assert UP + UP + STAR == Value("{0|^}") == 2 * UP - STAR
    assert -UP == Value("v") == UP * -1
    assert 1 - Value("1/2") == Fraction(1, 2)
    assert sum([STAR, STAR, UP]) == UP
    assert 0 < UP < Fraction(1, 1024) and UP >= UP
    assert UP.is_confused_with(STAR) and not (UP <= STAR or UP >= STAR)
    assert {Value(3): "three"}[3] == "three" and len({UP, Value("{0|*}"), STAR}) == 2
    assert pickle.loads(pickle.dumps(UP)) == UP


def test_a_value_has_its_measures(tmp_path):
    hot = Value.of_options([3], ["{2|1}"])
    assert repr(hot) == "Value('{3||2|1}')"
    assert (hot.left_stop, hot.right_stop, hot.mean, hot.temperature) == (3, 2, Fraction(9, 4), Fraction(3, 4))
    assert (hot.outcome_class, hot.birthday, hot.atomic_weight, hot.number) == ("L", 4, None, None)
    assert hot.cool(1) == Fraction(9, 4) and STAR.heat(2) == Value("+-2")
    assert hot.options("right") == [Value("{2|1}")] and (UP * 3).atomic_weight == 3
    hot.save_thermograph(tmp_path / "hot.svg")
    assert "<polyline" in (tmp_path / "hot.svg").read_text()


def test_a_conjecture_stays_one_through_arithmetic():
    small, huge = (sprague.value("cutcake", 4, columns) for columns in (100, 10**18))
    assert (small, small.basis) == (24, "computed")
    assert ((small + huge).basis, (-huge).basis) == ("conjectured", "conjectured")
    assert huge == 10**18 // 4 - 1


def test_answers_and_tables_show_values():
    assert sprague.solve("toads", "t.tff", "t.f").value == UP + STAR
    assert sprague.table("cutcake", range(2, 3), range(1, 5), of="value").tolist() == [[-1, 0, 0, 1]]
    assert sprague.table("kayles", 4, of="value").tolist() == ["0", "*", "*2", "*3"]


def test_a_misere_position_has_a_genus():
    genus = sprague.genus("kayles", 5)
    assert (genus.genus, genus.tame, genus.misere_grundy) == ("4^146", False, 1)
    assert not sprague.Game.named("nim").misere().solve(1).wins


def test_bad_values_are_refused():
    with pytest.raises(sprague.InvalidError) as caught:
        Value("{1|0} + ?")
    assert caught.value.place == slice(8, 9)
    with pytest.raises(ValueError, match="power of 2"):
        Value(Fraction(1, 3))
    with pytest.raises(TypeError):
        UP + 0.5
