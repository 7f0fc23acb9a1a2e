"""What test_pytest.py runs. A test's name says whether it must fail."""

import pytest

import native

KEPT = []


class Buffer:
    def __init__(self):
        self.handle = native.create(1)

    def __del__(self):
        native.release(self.handle)


@pytest.fixture(scope="session")
def shared():
    yield Buffer()
    KEPT.append(Buffer())


@pytest.fixture(scope="module")
def late():
    return Buffer()


@pytest.fixture
def own():
    buffers = [Buffer()]
    yield buffers
    buffers.clear()


@pytest.fixture
def leaky():
    native.create(2)


def test_good_with_fixtures(shared, own):
    own.append(Buffer())


def test_good_with_a_cycle():
    cycle = [Buffer()]
    cycle.append(cycle)


class TestClass:
    def test_good_with_self(self):
        self.buffer = Buffer()


def test_bad_keeps(shared):
    KEPT.append(Buffer())


def test_bad_before_a_shared_fixture(request):
    native.create(4)
    request.getfixturevalue("late")


def test_bad_by_its_fixture(leaky):
    pass


@pytest.mark.parametrize("turn", [1, 2])
def test_bad_releases_twice(turn):
    buffer = native.create(8)
    native.release(buffer)
    native.release(buffer)


def test_bad_anyway():
    buffer = Buffer()
    assert not buffer


def test_suppressed():
    native.release(native.create(1))
    native.create(16)


@pytest.mark.cltrack_may_leak
def test_good_by_its_mark():
    native.create(32)


def test_good_and_last(shared, late):
    pass
