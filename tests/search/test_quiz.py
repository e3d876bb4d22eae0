import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from kkgames.search.catalogue import ALGORITHMS
from kkgames.search.explain.quiz import Answer, Quiz
from kkgames.search.problem import make_problem
from kkgames.search.run import run_search
from tests.search.graphs import admissible, problems, same_cost, true_cost, weighted

ROADS = weighted(("S", "A", 2), ("S", "B", 2), ("S", "C", 3), ("A", "G", 4), ("B", "G", 4))


def quiz_on(name, graph, start, goal, heuristic=None):
    return Quiz(run_search(ALGORITHMS[name], make_problem(graph, start, goal, heuristic=heuristic)))


@given(problems(), st.randoms(use_true_random=True))
def test_any_choice_among_ties_is_followed_and_still_gives_a_right_result(problem, rng):
    for name, algorithm in ALGORITHMS.items():
        if not algorithm.forgets or problem[0].number_of_edges() <= 5:
            answer_at_random(name, problem, rng)


def answer_at_random(name, problem, rng):
    graph, start, goals = problem
    quiz, chosen = quiz_on(name, graph, start, goals, admissible(graph, rng)), [start]
    while not quiz.over:
        chosen.append(quiz.run.timeline.nodes[rng.choice(quiz.right_entries())])
        assert quiz.choose(chosen[-1]).right
        if quiz.chosen is not None:
            assert quiz.give_cost(quiz.run.timeline.costs[quiz.chosen]).right
    timeline, best = quiz.run.timeline, true_cost(graph, start, goals)
    assert [timeline.nodes[entry] for entry in timeline.taken] == chosen
    assert (quiz.run.path is None) == (best is None)
    if best is not None and ALGORITHMS[name].weighted:
        assert same_cost(quiz.run.cost, best)
    if best is not None and name == "bfs":
        assert len(quiz.run.path) - 1 == true_cost(graph, start, goals, weight=None)


def test_wrong_answers_are_told_apart_and_only_the_first_try_counts():
    quiz = quiz_on("dijkstra", ROADS, "S", "G")
    answers = [quiz.choose(node).answer for node in "GSC"]
    assert answers == [Answer.UNREACHED, Answer.FINISHED, Answer.TOO_EARLY]
    assert quiz.choose("B").right
    assert quiz.give_cost(2).right
    assert quiz.score == (1, 2)
    assert quiz.reveal().answer is Answer.GIVEN_UP
    assert quiz.choose("C").right
    assert quiz.give_cost(4).answer is Answer.WRONG_COST
    quiz.reveal()
    quiz.reveal()
    assert (quiz.over, quiz.score, quiz.run.path) == (True, (2, 6), ["S", "B", "G"])


def test_giving_f_for_g_is_recognised():
    quiz = quiz_on("astar", nx.path_graph(4), 0, 3, lambda node, goal: goal - node)
    quiz.choose(1)
    assert quiz.give_cost(3).answer is Answer.COST_WITH_GUESS


def test_the_sentence_on_a_wrong_answer_gives_the_numbers_that_decide():
    quiz = quiz_on("dijkstra", ROADS, "S", "G")
    assert "C has cost 3, but another has cost 2" in quiz.choose("C").message
    assert quiz.reveal().message == "A was next, with cost 2."
    quiz.choose("B")
    assert quiz.give_cost(4).message == "Not 4: S costs 0, and the edge from it 2 more."
