"""Lists the currency signs that hand histories use."""

from typing import Final

PLAY_MONEY: Final = "play money"
CODES: Final = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₩": "KRW", "₮": "USDT"}
SIGNS: Final = {code: sign for sign, code in CODES.items()}
