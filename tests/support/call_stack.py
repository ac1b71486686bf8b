"""A way round a slow case of CPython's call stack."""


def with_large_stack(function):
    """Return `function`, called so that the frames below it fit into one block of memory.

    CPython keeps frames in blocks of 16 KB, and gives a block back to the system as soon as it is
    empty. A loop whose calls happen to cross the end of a block then runs up to five times slower.
    A very large frame gets a block of twice its size, and leaves the other half to those below.
    """

    def call(*arguments, **options):
        return function(*arguments, **options)

    call.__code__ = call.__code__.replace(co_stacksize=1 << 16)
    return call
