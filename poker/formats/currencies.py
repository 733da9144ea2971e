"""Lists the currency signs that hand histories use."""

from typing import Final

PLAY_MONEY: Final = "play money"
CODES: Final = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₩": "KRW", "₮": "USDT"}
SIGNS: Final = {code: sign for sign, code in CODES.items()}


def currency_in(text: str) -> str:
    """Return the code of the first currency that a text has the sign of, or else nothing."""
    return next((code for sign, code in CODES.items() if sign in text), "")


def is_iso_code(currency: str) -> bool:
    """Say whether a currency is written as ISO 4217 would: three capital letters."""
    return len(currency) == 3 and currency.isascii() and currency.isalpha() and currency.isupper()
