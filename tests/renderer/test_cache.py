from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event
from time import sleep

import pytest

from trackside.renderer.cache import cached, clear_images

pytestmark = pytest.mark.quick


def test_threads_that_want_the_same_boards_share_one_drawing_of_each_in_turn():
    drawn, together = [], Barrier(6)

    @cached(4)
    def base(board):
        drawn.append(board)
        sleep(0.01)
        drawn.append(board)
        return [board]

    def want(board):
        together.wait(60)
        return base(board)

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(want, "aaabbb")) == [[board] for board in "aaabbb"]
    assert "".join(drawn) in ("aabb", "bbaa")


def test_a_kept_board_does_not_wait_for_one_that_is_being_drawn():
    begun, may_finish = Event(), Event()

    @cached(4)
    def base(board):
        if board == "slow":
            begun.set()
            return may_finish.wait(60)
        return board

    base("quick")
    with ThreadPoolExecutor(1) as thread:
        slow = thread.submit(base, "slow")
        assert begun.wait(60)
        assert base("quick") == "quick"
        may_finish.set()
        assert slow.result()


def test_an_image_is_drawn_again_once_the_caches_are_cleared():
    drawn = []
    draw = cached(2)(drawn.append)
    for _ in range(2):
        draw("a")
        draw("a")
        clear_images()

    assert drawn == ["a", "a"]
