from core.deadlines import each_alone


def test_a_row_that_fails_is_logged_and_holds_up_no_other(caplog):
    done = []
    each_alone([1, 0, 2], lambda number: done.append(2 // number))
    assert done == [2, 1]
    assert [(each.message, each.exc_info[0]) for each in caplog.records] == [
        ("0 could not go on. The others do.", ZeroDivisionError)
    ]
