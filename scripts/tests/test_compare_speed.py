from compare_speed import surely_at_least


def test_the_bound_is_the_order_statistic_that_the_sign_test_allows():
    # Of 10 fair coins, none is heads 1 time in 1024, and at most one 11 times.
    ratios = [float(ratio) for ratio in range(10, 0, -1)]
    assert [surely_at_least(ratios, risk / 1024) for risk in (0.9, 1, 10.9, 11)] == [0, 1, 1, 2]


def test_a_few_wild_runs_neither_fail_a_build_nor_hide_a_slowdown():
    assert surely_at_least([1.0] * 20 + [3.0] * 4, 0.001) == 1.0
    assert surely_at_least([1.1] * 21 + [0.5] * 3, 0.001) == 1.1
