import pytest

from poker.league.scoring.typed_order import read_order

KNOWN = {"50 Cent", "Berg, Ada", "=1+1"}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Eva\r\n\r\n Jan ", {"Eva": 1, "Jan": 2}),
        ("1 Jan\n3.Nina\n=Rosa\nIda", {"Jan": 1, "Nina": 3, "Rosa": 3, "Ida": 5}),
        ("1st Eva\n2) Jan\n#3 Ida\n12 - Ota", {"Eva": 1, "Jan": 2, "Ida": 3, "Ota": 12}),
        ("1\tEva\nT2\tJan\n=2 Ida\n2= Ota", {"Eva": 1, "Jan": 2, "Ida": 2, "Ota": 2}),
        ("1,Eva\n2; Jan", {"Eva": 1, "Jan": 2}),
        ("Uma, Viktor;Eva,", {"Uma": 1, "Viktor": 2, "Eva": 3}),
        ("1. Eva, 5. Jan, = Ida", {"Eva": 1, "Jan": 5, "Ida": 5}),
        ("2Pac\nR2 D2\n007", {"2Pac": 1, "R2 D2": 2, "007": 3}),
        ("=1+1\n= 50 Cent\n9. Berg, Ada", {"=1+1": 1, "50 Cent": 1, "Berg, Ada": 9}),
        ("=Eva\n=Jan", {"Eva": 1, "Jan": 1}),
    ],
)
def test_an_order_is_read_as_it_was_meant(typed, read):
    assert dict(read_order(typed, KNOWN.__contains__)) == read
