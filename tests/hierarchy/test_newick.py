from pyclust import Tree


def test_the_path_between_two_leaves_is_the_height_at_which_they_meet():
    tree = Tree([(0, 1, 3, 2), (2, 3, 4, 2), (4, 5, 10, 4)])
    assert tree.newick("abcd") == "((a:1.5,b:1.5):3.5,(c:2.0,d:2.0):3.0);"


def test_an_inversion_keeps_that_with_a_negative_branch():
    assert Tree([(0, 1, 8, 2), (2, 3, 6, 3)]).newick("abc") == "(c:3.0,(a:4.0,b:4.0):-1.0);"
